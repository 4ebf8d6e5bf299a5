"""Finds forward, and left, from the walls of the start cell. It needs encoders.

Each move is safe whichever way the wheels really turn: what is meant as a spin may be a
short straight, and the other way round.
"""

from math import cos, degrees, log, radians, sin

from micromouse.robots.capabilities import LEFT_SIDE, RIGHT_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.calibration.pulses import MotorResponse
    from micromouse.sensing.model import SensorModel

_PAST_THE_POST_DEG = 55  # the front beam is then on a side wall of this cell
_TAIL_ROOM_SHARE, _NOSE_ROOM_SHARE = 0.8, 0.6  # the rest allows for how a hand has placed it
_SHUTTLE_MM = 7  # to either side: ten times the noise of a range, and within a Gemini's room
# The others are tuned in the physics.
_LEAST_UNEVENNESS, _SPIN_UNEVENNESS_RATIO = 0.15, 2.5  # of a spin, and against a straight's
_DARK_NEARNESS = 0.02  # so much is added to each reading, so that noise in the dark is not uneven
_CORNER_DEG = 135
_LEAST_BRIGHTENING = 0.05  # as a share, over the shuttle; one wall gives three times as much
_PROBE_SHARES = (1.0, 0.7, 0.85)  # each try stops at other places, as a far echo may jump at one
_PLACES = (-1.0, -0.5, 0.0, 0.5, 1.0)  # as shares of the probe's length
_FOLLOWING_ERROR = 0.35  # the share by which a change of range may differ from the move
_JUMP_PROBES, _JUMP_VOTES = 1.5, 6  # a wall that comes so much nearer has been turned to
_STEADY_SHARE, _STEADY_MM = 0.1, 3  # a range to a side wall changes less than this on a straight
_WINNING_VOTES = 3
_SIDE_TURN_DEG = 25  # as far as a wall still echoes
_LEAST_CHANGE_SHARE = 0.1  # a side sensor whose range should change less cannot tell left
_LEAST_LIGHT_SWING, _LEAST_RANGE_SWING = 0.5, 0.25  # in nearness; one wall gives twice as much


def close_loop(context: "Context", responses: "list[MotorResponse]") -> None:
    """Have each motor's encoder count up when it is driven, so that the wheels can be steered."""
    encoders = context.moves.encoders
    if responses[0].encoder == 1:
        encoders.cross()
    for motor, response in enumerate(responses):
        if response.count_sense < 0:
            encoders.reverse(motor)


def find_forward(context: "Context") -> "list[int] | None":
    """Set both wheels right. Gives the sense that each motor had, or None for want of walls."""
    moves, sensors = context.moves, context.sensors
    probe_mm = min(
        radians(_PAST_THE_POST_DEG) * moves.half_track_mm(), _TAIL_ROOM_SHARE * moves.back_mm
    )
    moves.turn_to(0)
    by_light = sensors.front_model.is_reflective
    are_opposed = (_are_opposed_by_light if by_light else _are_opposed_by_range)(context, probe_mm)
    if are_opposed is None:
        return None
    senses = [1, -1 if are_opposed else 1]
    if are_opposed:
        moves.reverse(1)

    is_forward = (_is_forward_by_light if by_light else _is_forward_by_range)(context)
    moves.turn_to(0)
    moves.ahead_mm = moves.left_mm = 0.0  # dead reckoning with wrong signs means nothing
    if is_forward is None:
        return None
    if not is_forward:
        moves.reverse(0)
        moves.reverse(1)
    return senses if is_forward else [-sense for sense in senses]


def is_mirrored(context: "Context") -> "bool | None":
    """Do the side sensors see a turn to the right when it turns left? None if none can tell."""
    moves, models = context.moves, context.sensors.models
    hands = [_nearer_turn(model, moves.half_corridor_mm) for model in models]
    if not any(hands):
        return _is_mirrored_by_way_out(context)
    moves.turn_to(_SIDE_TURN_DEG)
    left = context.sensors.read()
    moves.turn_to(-_SIDE_TURN_DEG)
    right = context.sensors.read()
    moves.turn_to(0)
    swing = 0.0
    for slot, model in enumerate(models):
        if model.is_reflective or (left[slot] and right[slot]):  # a lost echo says nothing
            change = model.nearness(left[slot]) - model.nearness(right[slot])
            least = _LEAST_LIGHT_SWING if model.is_reflective else _LEAST_RANGE_SWING
            swing += hands[slot] * change / least
    return swing < 0 if abs(swing) > 1 else None


def _is_mirrored_by_way_out(context: "Context") -> "bool | None":
    """After a quarter turn to the left, a range sensor on the left faces the wall behind."""
    moves, sensors = context.moves, context.sensors
    sides = [
        (slot, model)
        for slot, model in enumerate(sensors.models)
        if model.side in (LEFT_SIDE, RIGHT_SIDE) and model.is_square and not model.is_reflective
    ]
    if not sides or sensors.front_mm() < sensors.own_wall_mm:
        return None
    moves.turn_to(90)
    values = sensors.read()
    moves.turn_to(0)
    votes = sum(
        [
            model.side * (1 if 0 < values[slot] < context.course.pitch_mm / 2 else -1)
            for slot, model in sides
        ]
    )
    return votes < 0 if abs(votes) == len(sides) else None


def _nearer_turn(model: "SensorModel", half_corridor_mm: float) -> int:
    """1 if a turn to the left shortens its range to a side wall, -1 if to the right, or 0."""
    if model.side not in (LEFT_SIDE, RIGHT_SIDE):
        return 0
    nearness = []
    for turn in (radians(_SIDE_TURN_DEG), -radians(_SIDE_TURN_DEG)):
        gap_mm = half_corridor_mm - model.side * (model.x_mm * sin(turn) + model.y_mm * cos(turn))
        nearness.append(model.side * sin(model.angle + turn) / max(gap_mm, 1))
    left, right = nearness
    if abs(left - right) < _LEAST_CHANGE_SHARE * max(left, right):
        return 0
    return 1 if left > right else -1


def _is_forward_by_light(context: "Context") -> "bool | None":
    """Only forward brings a wall nearer. It faces corners: close to a wall, light falls again."""
    brightening = 1.0
    for heading_deg in (_CORNER_DEG, -_CORNER_DEG):
        context.moves.turn_to(heading_deg)
        behind, ahead = _front_nearness(context, False, [-_SHUTTLE_MM, _SHUTTLE_MM])
        brightening *= (ahead + _DARK_NEARNESS) / (behind + _DARK_NEARNESS)
    return brightening > 1 if abs(log(brightening)) > _LEAST_BRIGHTENING else None


def _is_forward_by_range(context: "Context") -> "bool | None":
    sensors = context.sensors
    for heading_deg in (180, 90, -90, 0):
        context.moves.turn_to(heading_deg)
        behind, ahead = _front_nearness(context, False, [-_SHUTTLE_MM, _SHUTTLE_MM])
        if max(behind, ahead) > sensors.front_model.nearness(sensors.own_wall_mm):
            return ahead > behind
    return None


def _are_opposed_by_light(context: "Context", probe_mm: float) -> "bool | None":
    """On a straight the light from far ahead changes evenly. A spin sweeps on to a side wall."""
    straight, spin = _unevenness(context, False, probe_mm), _unevenness(context, True, probe_mm)
    least = max(_SPIN_UNEVENNESS_RATIO * min(straight, spin), _LEAST_UNEVENNESS)
    is_known = max(straight, spin) > least and context.sensors.has_seen_a_wall(
        context.sensors.front
    )
    return straight > spin if is_known else None


def _unevenness(context: "Context", is_spin: bool, probe_mm: float) -> float:
    """The largest second difference in the logarithm of the light ahead."""
    nearness = _front_nearness(context, is_spin, [place * probe_mm for place in _PLACES])
    logs = [log(value + _DARK_NEARNESS) for value in nearness]
    return max([abs(a - 2 * b + c) for a, b, c in zip(logs, logs[1:], logs[2:])])


def _are_opposed_by_range(context: "Context", probe_mm: float) -> "bool | None":
    """Try a straight and a spin, and see whose ranges are more like those of a straight."""
    if context.sensors.front_mm() < context.sensors.own_wall_mm:
        nose_mm = max([x for x, _ in context.profile["body"]["outline_mm"]])
        probe_mm = min(probe_mm, _NOSE_ROOM_SHARE * (context.moves.half_corridor_mm - nose_mm))
    votes = 0
    for share in _PROBE_SHARES:
        length_mm = share * probe_mm
        for is_spin in (False, True):
            readings = _read_at(context, is_spin, [place * length_mm for place in _PLACES])
            votes += (1 if is_spin else -1) * _votes_for_straight(context, readings, length_mm)
        if abs(votes) >= _WINNING_VOTES:
            return votes > 0
    return None


def _votes_for_straight(context: "Context", readings: "list[list[float]]", probe_mm: float) -> int:
    """On a straight the range ahead follows the wheels, and the walls beside stay as they are."""
    sensors, at_centre = context.sensors, readings[len(readings) // 2]
    ahead = [values[sensors.front] for values in readings]
    step_mm = probe_mm * (_PLACES[1] - _PLACES[0])
    changes = [(one - other) / step_mm for one, other in zip(ahead, ahead[1:]) if one and other]
    votes = max(
        [sum([abs(change - sense) < _FOLLOWING_ERROR for change in changes]) for sense in (1, -1)]
    )
    centre_mm = sensors.front_model.range_mm(at_centre[sensors.front], 1.0)
    jump_mm = min(context.course.pitch_mm, centre_mm - _JUMP_PROBES * probe_mm)
    if any(0 < range_mm < jump_mm for range_mm in ahead):
        votes -= _JUMP_VOTES
    for slot, model in enumerate(sensors.models):
        side_mm = at_centre[slot]
        is_beside = model.is_square and model.side in (LEFT_SIDE, RIGHT_SIDE)
        if is_beside and not model.is_reflective and 0 < side_mm < context.course.pitch_mm / 2:
            steady_mm = _STEADY_MM + _STEADY_SHARE * side_mm
            votes -= sum([abs(values[slot] - side_mm) > steady_mm for values in readings])
    return votes


def _front_nearness(context: "Context", is_spin: bool, places_mm: "list[float]") -> "list[float]":
    sensors = context.sensors
    readings = _read_at(context, is_spin, places_mm)
    return [sensors.front_model.nearness(values[sensors.front]) for values in readings]


def _read_at(context: "Context", is_spin: bool, places_mm: "list[float]") -> "list[list[float]]":
    """Read the sensors with the wheels that far from the centre, and return there."""
    moves = context.moves
    readings: list[list[float]] = []
    for place_mm in places_mm + [0.0]:
        if is_spin:
            moves.turn_to(degrees(place_mm / moves.half_track_mm()))
        else:
            moves.straight(place_mm - moves.travel_mm())
        if len(readings) < len(places_mm):
            readings.append(context.sensors.read())
    return readings
