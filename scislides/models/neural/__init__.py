"""What the two neural models share. This file alone can be imported without torch."""

from importlib.util import find_spec

from scislides.errors import ScislidesError

LIBRARIES = {"summarunner": ("torch",), "scibertsum": ("torch", "transformers")}


def require_neural(arch: str) -> None:
    """Fail with the remedy unless this architecture can run here."""
    if arch not in LIBRARIES:
        raise ScislidesError(f"this release has no architecture {arch!r}: upgrade scislides")
    for library in LIBRARIES[arch]:
        if find_spec(library) is None:
            raise ScislidesError(
                f"{arch} needs {library}, which comes with the extra scislides[neural]: "
                "run pip install '.[neural]' in a clone of scislides"
            )
