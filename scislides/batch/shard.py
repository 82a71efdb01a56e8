"""Split a corpus between the tasks of a job array."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shard:
    index: int = 0
    count: int = 1

    def holds(self, paper_id: str) -> bool:
        """Decided by the id alone, so neither the order of the input nor new papers move a paper."""
        import hashlib  # it loads OpenSSL, which --help can do without

        digest = hashlib.sha256(paper_id.encode("utf-8", "backslashreplace")).digest()
        return int.from_bytes(digest[:8], "big") % self.count == self.index

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"
