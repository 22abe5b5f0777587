"""Redraw the map of the paper, which `bookext.papermap` writes as SVG, in TikZ."""

from xml.etree import ElementTree


def tikz(svg: str) -> str:
    """The same boxes, arrows and links. A unit of the SVG is a point, and y runs downwards."""
    root = ElementTree.fromstring(svg)
    lines = []
    for edge in root.findall("path"):
        dashes = "dashed" if "to-question" in edge.attrib["class"] else "solid"
        lines.append(rf"\draw[book edge, {dashes}] svg {{{edge.attrib['d']}}};")
    for link in root.findall("a"):
        box = link.findall("rect")[0].attrib
        x, y, width, height = (float(box[key]) for key in ("x", "y", "width", "height"))
        label, page = (text.text for text in link.findall("text"))
        target = "chapters/" + link.attrib["href"].replace(".html#", ":")
        lines.append(
            rf"\node[book node={link.attrib['class'].split()[-1]}, minimum width={width}pt,"
            rf" minimum height={height}pt] at ({x + width / 2}pt, {y + height / 2}pt)"
            rf" {{\hyperref[\detokenize{{{target}}}]{{{label}}}\\\small {page}}};"
        )
    return "\n".join([r"\bookgraph{", *lines, "}"])
