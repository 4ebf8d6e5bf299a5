"""Where the robot is: a Kalman filter, fed by the wheels and by the walls.

The origin is the middle of the south-west post. Headings are in radians, anticlockwise from east,
and count whole turns too.
"""
