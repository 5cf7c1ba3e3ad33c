"""gacrux's Dutch engine with less time and memory spent on large brackets. Every rule and weight is still gacrux's.

The overrides depend on the internals of the pinned version. `test_gacrux_engine.py` compares them with the original.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from gacrux.crosstabledutch import HO1, crosstable_dutch
from gacrux.pairingdutch import pairing_dutch

from tournaments.pairing.matching import find_min_cost_matching

type Node = dict[str, Any]
type Edge = dict[str, Any]

BYE_ID = 0
MAX_BACKTRACKS = 500
"""For gacrux's search through transpositions, whose own limit of 40,320 costs more than the matching that follows."""


class _SharedKeys:
    """Only its `__dict__` is used. The dicts of one class's instances share their keys (PEP 412)."""


class _Crosstable(crosstable_dutch):  # type: ignore[misc]
    def create_edge(self, *args: Any) -> Edge:
        """gacrux keeps a dict for each two players, which takes half the memory with shared keys."""
        edge = vars(_SharedKeys())
        for key, value in super().create_edge(*args).items():
            edge[key] = value
        return edge

    def set_scorelevel(self, scorelevel: int) -> None:
        super().set_scorelevel(scorelevel)
        self._qualities: dict[Hashable, list[Any]] = {}
        self._signatures = [self._get_signature(node) for node in self.competitors]

    def _get_signature(self, node: Node) -> Hashable:
        """Return all that `update_edge` reads of `node` in the current bracket."""
        if node["scorelevel"] < self.scorelevel:
            return int(node["scorelevel"])
        game_count = node["num"].get("val", 0)
        return node["scorelevel"], node["top"], node["cod"], node["csq"][-2:], node["cop"], node["flt"], game_count

    def update_edge(self, edge: Edge) -> None:
        """Evaluate the quality criteria once for each two signatures, and share the result between their edges."""
        key = self._signatures[edge["ca"]], self._signatures[edge["cb"]], edge["canmeet"], self.pablevel
        if (values := self._qualities.get(key)) is None:
            super().update_edge(edge)
            values = self._qualities[key] = [
                edge[name] for name in ("qlevel", "quality", "colordiff", "qc", "qcweight")
            ]
        edge["qlevel"], edge["quality"], edge["colordiff"], edge["qc"], edge["qcweight"] = values

    def compute_weight(self, _pairs: list[Edge], quality: dict[str, Any]) -> dict[str, Any]:
        """Skip the totals for gacrux's report, which would modify the shared qualities."""
        return quality


class DutchEngine(pairing_dutch):  # type: ignore[misc]
    def get_crosstable(self, *args: Any) -> _Crosstable:
        return _Crosstable(*args)

    def simple_permute(self, *args: Any) -> Any:
        self._backtrack_count = 0
        return super().simple_permute(*args)

    def cannotbepared(self, *args: Any) -> Any:
        self._backtrack_count += 1
        return super().cannotbepared(*args)

    def canbepared(self, *args: Any) -> Any:
        return self._backtrack_count < MAX_BACKTRACKS and super().canbepared(*args)

    def pair_weighted_round(
        self, bracket: dict[str, Any], nodes: list[Node], edges: list[Edge], mode: str, pair_count: int, category: int
    ) -> list[tuple[int, int]]:
        """Match the moved-down players (`mode` "HE") or the residents ("HO") of `bracket` at minimum weight."""
        level, crosstable = bracket["scorelevel"], self.crosstable
        nodes, edges = self.modify_edges(nodes, None, edges, level, category, "canmeet")
        if not nodes:
            return []
        # A weight depends on a player below the bracket only through their score, so one edge stands for many.
        classes = [node["cid"] if node["scorelevel"] >= level else -2 - node["scorelevel"] for node in self.competitors]
        samples = {(classes[edge["ca"]], classes[edge["cb"]]): edge for edge in edges}
        hints = {}
        if mode == "HE":
            crosstable.update_hetrogenious(level, nodes, samples.values(), bracket["bsne"])
        else:
            ranks = self.update_bsn(level, [node for node in nodes if node["scorelevel"] <= level])
            crosstable.update_homogenious(level, samples.values(), ranks, pair_count)
            # Two players of the lower half (S2) meet only through an exchange, whose weight they share.
            hints = {cid: crosstable.weight[HO1] // 2 for cid, rank in ranks.items() if rank > pair_count}

        def compute_weights() -> Iterator[tuple[int, int, int]]:
            for edge in edges:
                sample = samples[classes[edge["ca"]], classes[edge["cb"]]]
                yield edge["ca"], edge["cb"], crosstable.update_weight(mode, category, sample.copy())
                # A sample is the last edge of its class. Its weight may take a kilobyte, and is not read again.
                edge["howeight"] = 0

        return find_min_cost_matching(_get_ids(nodes), compute_weights(), hints)

    def weighted_match(self, nodes: list[Node], edges: list[Edge]) -> int:
        """Return how many of `nodes` a maximum matching leaves unpaired."""
        pairs = find_min_cost_matching(_get_ids(nodes), ((edge["ca"], edge["cb"], 0) for edge in edges))
        return len(nodes) - 2 * len(pairs)

    def find_weighted_pab(self, nodes: list[Node], edges: list[Edge]) -> tuple[int, int, int]:
        """Return the pair count, the negated count of unpaired nodes, and the bye's lowest score level or -1."""
        self.crosstable.compute_pab_weight(edges)
        pairs = find_min_cost_matching(_get_ids(nodes), ((edge["ca"], edge["cb"], edge["weight"]) for edge in edges))
        if len(pairs) < len(nodes) // 2:
            return len(pairs), 2 * len(pairs) - len(nodes), -1
        recipient = next((max(pair) for pair in pairs if BYE_ID in pair), BYE_ID)
        return len(pairs), 0, self.competitors[recipient]["scorelevel"]


def _get_ids(nodes: Iterable[Node]) -> list[int]:
    return [node["cid"] for node in nodes]
