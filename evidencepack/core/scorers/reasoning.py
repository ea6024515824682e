"""Separate a model's reply from its reasoning, which is never graded."""

import re

_NAME = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|inner_monologue)"
_BOUNDARY = re.compile(
    rf"(?P<opens><{_NAME}(?:\s[^<>]{{0,200}})?(?<!/)>|\[think\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>"
    r"|<\|channel\|>analysis|<\|channel>thought)"
    rf"|</{_NAME}\s?>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>"
    r"|(?:<\|end\|><\|start\|>assistant)?<\|channel\|>final|<channel\|>",
    re.IGNORECASE,
)
_CONTROL_TOKEN = re.compile(r"<\|start\|>assistant|<[|｜][\w▁]{1,30}[|｜]>|<end_of_turn>|</s>\Z|<eos>\Z")


def visible_reply(output: str) -> str | None:
    """The output without its reasoning, or None if it ends inside a block of reasoning."""
    if "<" not in output and "[" not in output and "◁" not in output:
        return output.strip()
    kept: list[str] = []
    opened = ""
    position = 0
    for boundary in _BOUNDARY.finditer(output):
        name = boundary[0].lower().strip("</> ").partition(" ")[0]
        if boundary["opens"]:
            if not opened:
                kept.append(output[position : boundary.start()])
                opened = name
        elif not opened:
            # Chat templates often put the opening tag in the prompt, so all before a lone closing tag is reasoning.
            kept.clear()
        elif name == opened or not opened.isalpha() or name.startswith("think"):
            opened = ""
        position = boundary.end()
    if opened:
        return None
    return _CONTROL_TOKEN.sub("", "\n".join([*kept, output[position:]]).strip()).strip()
