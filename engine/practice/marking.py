"""Whether an answer is right and, if it is not, which slip would explain it."""

from dataclasses import dataclass

from ..content.gestures import Edit
from ..content.numbers import decimal, exact, precisely
from ..content.question import ChoiceQuestion, NumberQuestion, Question, ThresholdQuestion
from ..content.slips import SLIPS
from ..messages import Text, UserError, first_few, sentences, tr
from .arithmetic import Typed, read_number

_NOISE = 1e-9


@dataclass(frozen=True)
class Verdict:
    right: bool
    reply: Text
    slip: str = ""
    edit: Edit | None = None  # for the lesson to go the student's way


def mark(question: Question, answer: str) -> Verdict:
    """Raises UserError for what cannot be marked as it stands, which is no wrong answer."""
    if isinstance(question, ChoiceQuestion):
        return _mark_choice(question, answer)
    if isinstance(question, ThresholdQuestion):
        return _mark_threshold(question, read_number(answer).value)
    assert isinstance(question, NumberQuestion)
    return _mark_number(question, read_number(answer))


def right_answer(question: Question) -> Text:
    if isinstance(question, ChoiceQuestion):
        labels = {option.value: option.label for option in question.options}
        return first_few(labels[value] for value in question.right)
    if isinstance(question, ThresholdQuestion):
        return first_few(exact(gap.middle) for gap in question.right)
    assert isinstance(question, NumberQuestion)
    return precisely(question.answer.value)


def is_tied(question: Question) -> bool:
    if isinstance(question, ChoiceQuestion):
        return len(question.right) > 1 and not question.of_rows
    return isinstance(question, ThresholdQuestion) and len(question.right) > 1


def _right(question: Question, *remarks: Text, edit: Edit | None = None) -> Verdict:
    tie = tr("These tie, and each is right: {answers}.", answers=right_answer(question))
    return Verdict(
        True, sentences(tr("Right."), tie if is_tied(question) else "", *remarks), edit=edit
    )


def _wrong(slip: str = "") -> Verdict:
    return Verdict(False, SLIPS[slip].reply if slip else tr("That is not it."), slip)


def _mark_choice(question: ChoiceQuestion, answer: str) -> Verdict:
    option = next((option for option in question.options if option.value == answer), None)
    if option is None:
        raise UserError(tr("That is not one of the choices."))
    if answer not in question.right:
        return _wrong(option.slip)
    if option.edit:
        return _right(question, tr("The lesson goes on with yours."), edit=option.edit)
    return _right(question, _own_way(is_tied(question) and answer != question.right[0]))


def _own_way(differs: bool) -> Text:
    return tr("The lesson goes on with the first.") if differs else ""


def _mark_threshold(question: ThresholdQuestion, value: float) -> Verdict:
    for place, gap in enumerate(question.right):
        if gap.low <= value < gap.high:
            alike = tr(
                "It divides the rows just as the midpoint, {value}, does.", value=exact(gap.middle)
            )
            return _right(question, alike if value != gap.middle else "", _own_way(place > 0))
    return _wrong()


def _rounds_to(value: float, typed: Typed) -> bool:
    """Cutting the digits off counts too."""
    gap = abs(value) - abs(typed.value) if value * typed.value >= 0 else -abs(value - typed.value)
    noise = _NOISE * max(abs(value), 1e-3)
    return -typed.last_place / 2 - noise <= gap <= max(typed.last_place - 2 * noise, 0) + noise


def _has_enough_digits(typed: Typed) -> bool:
    """Two decimals that are not all 0, or three digits."""
    return abs(typed.value) >= 99.5 * typed.last_place or (
        typed.last_place < 0.011 and typed.value != 0
    )


def _mark_number(question: NumberQuestion, typed: Typed) -> Verdict:
    answer, as_typed = question.answer, typed
    if question.whole or not _has_enough_digits(typed):
        # 0.3 may well stand for 0.300.
        typed = Typed(
            typed.value, 0 if question.whole or not typed.value else min(typed.last_place, 0.001)
        )

    def is_near(value: float) -> bool:
        reach = max(answer.drift + typed.last_place / 2, typed.last_place * bool(answer.drift))
        return abs(typed.value - value) <= reach or _rounds_to(value, typed)

    if _rounds_to(answer.value, typed):
        return _right(question)
    slips = [*question.slips.items(), ("sign", -answer.value)]
    slips += [(name, -value) for name, value in question.slips.items()]
    if slip := next((name for name, value in slips if _rounds_to(value, typed)), ""):
        return _wrong(slip)
    # A sum has no last digit, but its parts were probably rounded.
    is_rough_sum = not (typed.last_place or question.whole) and abs(
        typed.value - answer.value
    ) < min(0.0005, 0.002 * abs(answer.value))
    if (
        is_near(answer.value)
        or is_rough_sum
        or any(_rounds_to(value, typed) for value in answer.by_hand)
    ):
        return _right(
            question,
            tr("Without rounding along the way, it is {value}.", value=precisely(answer.value)),
        )
    if slip := next((name for name, value in slips if is_near(value)), ""):
        return _wrong(slip)
    if not question.whole and as_typed.value and _rounds_to(answer.value, as_typed):
        raise UserError(
            tr(
                "That is too rough to mark. Give three decimals, as in {example}.",
                example=decimal(1 / 9, 3),
            )
        )
    if 0 < abs(answer.value) < 1 < abs(as_typed.value) and _rounds_to(100 * answer.value, as_typed):
        raise UserError(tr("If that is a percentage, end it with %."))
    return _wrong()
