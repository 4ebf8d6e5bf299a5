"""The encoders as they would count if they were wired right, and all that they have counted."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.drivers.encoders import Encoders


class CorrectedEncoders:
    """It takes the place of `Encoders`, in the tick too."""

    def __init__(self, encoders: "Encoders") -> None:
        self._encoders = encoders
        self.is_crossed = False  # the left motor turns the right encoder
        self.signs = [1, 1]
        self.totals = [0, 0]
        self.left = self.right = 0
        encoders.read()

    def read(self) -> None:
        encoders = self._encoders
        encoders.read()
        self.left = self.signs[0] * (encoders.right if self.is_crossed else encoders.left)
        self.right = self.signs[1] * (encoders.left if self.is_crossed else encoders.right)
        self.totals[0] += self.left
        self.totals[1] += self.right

    def reverse(self, wheel: int) -> None:
        self.signs[wheel] *= -1
        self.totals[wheel] *= -1

    def cross(self) -> None:
        self.is_crossed = True
        self.totals.reverse()
