"""The infos of a vector."""

from collections.abc import Mapping
from typing import Any


class VectorInfos(dict[str, Any]):
    """Arrays of numbers, which wrappers can turn into tensors.

    The keys that hold words (`side`, `opponent`, `result` and `refusal`) can be looked up like any other, but are left
    out when the dict is iterated, since no tensor could hold them.
    """

    words: Mapping[str, Any] = {}

    def __missing__(self, key: str) -> Any:
        return self.words[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self.words

    def get(self, key: str, default: Any = None) -> Any:
        return super().get(key, self.words.get(key, default))
