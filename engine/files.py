"""Writing a file so that a full disk or a crash leaves the old one whole."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from .messages import UserError, tr


def check_writable(path: Path) -> None:
    """Before slow work, so that a mistyped folder does not waste it."""
    if not path.parent.is_dir():
        raise _unwritable(path, OSError(errno.ENOENT, os.strerror(errno.ENOENT)))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> UserError:
    reason = error.strerror or str(error)
    return UserError(tr("Cannot write {name}: {reason}", name=str(path), reason=reason))


def write_whole(path: Path, content: bytes) -> None:
    try:
        _replace(Path(os.path.realpath(path)), content)  # through a link, not over it
    except OSError as error:
        raise _unwritable(path, error) from None


def _replace(path: Path, content: bytes) -> None:
    # Renaming would get round both of these.
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        code = errno.EISDIR if path.is_dir() else errno.EACCES
        raise OSError(code, os.strerror(code))
    draft = path.with_name(f".stepwood-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
