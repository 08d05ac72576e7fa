"""A tree figure as DOT source, for people who want to lay it out or restyle it themselves."""

from ..content.figures import NodeState, Tone, TreeFigure
from ..content.numbers import weight
from ..messages import Text, join, say
from .palette import hex_colour


def to_dot(figure: TreeFigure, language: str) -> str:
    import graphviz  # not at launch, which it would slow

    def literal(*lines: Text) -> str:
        # Graphviz reads entities such as &lt; even in plain labels.
        said = (say(line, language).replace("&", "&amp;") for line in lines)
        return graphviz.nohtml(r"\n".join(graphviz.escape(line) for line in said if line))

    line_colour = hex_colour(Tone.FAINT, "light")
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "style": "rounded", "fontname": "sans-serif"},
        edge_attr={"fontname": "sans-serif", "color": line_colour},
    )
    for index, node in enumerate(figure.nodes):
        if node.state is NodeState.HIDDEN:
            continue
        tally = join(
            (
                join([weight(count), figure.legend[label].text], "space")
                for label, count in enumerate(node.counts)
                if count
            ),
            "dot",
        )
        colour = line_colour if node.label is None else hex_colour(node.label, "light")
        # Ids are synthetic, since one such as 12:30 would name a port.
        graph.node(f"n{index}", literal(node.title, tally, node.measure), color=colour)
        if node.parent is not None:
            graph.edge(f"n{node.parent}", f"n{index}", literal(node.branch))
    return str(graph.source)
