"""Text as words, in any script."""

import re
import unicodedata

# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words, so each character counts as one.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u3400-\u9fff"
# The vowel signs of Indian scripts are not letters to `\w`.
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]+|[\u0900-\u0963\u0966-\u0dff])+|[+*×÷=]")


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
