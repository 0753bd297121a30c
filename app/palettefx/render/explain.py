"""A plan in words, for `palettefx check --plan`."""

from palettefx.kinds import Layer
from palettefx.render.graph import Plan
from palettefx.render.nodes import Clear, Compute, Draw, Node, Read, Solve


def explain(plan: Plan) -> list[str]:
    return [f"{number:>3}  {_line(node)}" for number, node in enumerate(plan.nodes, 1)]


def _line(node: Node) -> str:
    match node:
        case Draw(picture, shader, calls, reads):
            work = (
                f"draw_{shader.function}"
                if shader.function
                else ", ".join(call.identity[0] for call in calls)
            )
            made = "{} ({}x{} {})".format(picture.name, *picture.size, picture.format.name.lower())
            read = ", ".join(dict.fromkeys(map(_read, reads)))
            return f"draw     {made} = {work or shader.resampling.name.lower()} of {read}"
        case Compute(call, preparation, pictures):
            read_back = "".join(f", reading back {picture.name}" for picture in pictures.values())
            return f"compute  {call.identity[0]}: {preparation}{read_back}"
        case Solve(draw, lookups):
            names = ", ".join(f"{call.identity[0]}.{name}" for call, name in lookups)
            return f"solve    {names} for {draw.picture.name}"
        case Clear():
            return "clear    the bars of the output"


def _read(read: Read) -> str:
    name = read.picture.value if isinstance(read.picture, Layer) else read.picture.name
    return name + f" (frame -{read.frames_ago})" * bool(read.frames_ago)
