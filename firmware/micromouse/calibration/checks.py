"""Two rules for every result: measure it twice, and keep the profile's value if that is as good."""

from micromouse.errors import Refused


def agreed(what: str, first: float, second: float, tolerance: float, advice: str) -> float:
    """The mean of two measurements, if they are within `tolerance` of each other."""
    if not abs(first - second) <= tolerance:
        raise Refused(
            f"two measurements of {what} disagree: {first:.4g} and {second:.4g}. {advice}"
        )
    return (first + second) / 2


def improved(measured: float, stated: float, uncertainty: float) -> float:
    """The measured value, unless the stated one may be right and the measurement wrong."""
    return measured if abs(measured - stated) > uncertainty else stated
