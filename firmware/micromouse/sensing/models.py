"""Builds the model of each sensor. A board loads only those of the kinds that it has."""

from micromouse.robots.capabilities import REFLECTIVE, sensor_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.maze.course import Course
    from micromouse.sensing.model import SensorModel
    from micromouse.settings import Profile


def build_models(profile: "Profile", course: "Course") -> "list[SensorModel]":
    """In the order of the readings."""
    models: list[SensorModel] = []
    for name in sensor_names(profile):
        table = profile["sensors"][name]
        if table["kind"] == REFLECTIVE:
            from micromouse.sensing.reflective_model import ReflectiveModel

            models.append(ReflectiveModel(table, course))
        else:
            from micromouse.sensing.range_model import RangeModel

            models.append(RangeModel(table, course))
    return models
