"""What a user is told when their own firmware goes wrong, and the limits that stop it."""

import pytest

from micromouse_sim.user_firmware import board_runner, output
from tests.support.own_firmware import FIRST_LINE, run, told


def printed(result):
    return "\n".join(line.text for line in result.printed)


def test_an_error_shows_the_users_own_traceback_and_none_of_the_stand_ins(tmp_path):
    (tmp_path / "robot" / "lib").mkdir(parents=True)
    (tmp_path / "robot" / "lib" / "parts.py").write_text("import machine\n\nmachine.Pin(99)\n")
    result = run(tmp_path, "drive(0.1, 0)\nimport parts")
    assert printed(result).splitlines() == [
        "Traceback (most recent call last):",
        f'  File "main.py", line {FIRST_LINE + 1}, in <module>',
        '  File "/lib/parts.py", line 3, in <module>',
        "ValueError: invalid pin",
    ]
    assert result.message == "the program raised ValueError: invalid pin (/lib/parts.py, line 3)"
    assert [text[:27] for text in result.warnings] == ["the left motor was left on."]


def test_wrong_calls_raise_the_errors_of_the_rp2_port(tmp_path):
    calls = {
        "Pin(30)": "ValueError: invalid pin",
        "Pin('SERVO_1')": 'ValueError: unknown named pin "SERVO_1"',
        "ADC(Pin(5))": "ValueError: Pin doesn't have ADC capabilities",
        "Timer(0)": "ValueError: Timer doesn't exist",
        "I2C(2)": "ValueError: I2C(2) doesn't exist",
        "I2C(0, scl=Pin(3), sda=Pin(2))": "ValueError: bad SCL pin",
        "I2C(0, scl=Pin(1), sda=Pin(0)).readfrom(9, 1)": "OSError: [Errno 5] EIO",
        "SoftI2C(Pin(1), Pin(0)).writeto(9, b'')": "OSError: [Errno 19] ENODEV",
        "PWM(Pin(0), freq=1)": "ValueError: freq too small",
        "PWM(Pin(0), freq=50).duty_u16(0.5)": "TypeError: can't convert float to int",
        "time.sleep_ms(1.5)": "TypeError: can't convert float to int",
        "UART(2)": "ValueError: UART(2) doesn't exist",
        "UART(0, tx=Pin(4))": "ValueError: bad TX pin",
        "SPI(1, sck=Pin(18))": "ValueError: bad SCK pin",
        "WDT(timeout=9000)": "ValueError: timeout exceeds 8388",
        "rp2.StateMachine(8)": "ValueError: invalid StateMachine",
        "rp2.PIO(2)": "ValueError: invalid PIO",
        "rp2.asm_pio()(lambda: jmp('nowhere'))": "PIOASMError: unknown label nowhere",
        "rp2.StateMachine(0, rp2.asm_pio()(lambda: nop()), 10)": "ValueError: freq out of range",
    }
    code = f"""
    errors = []
    for call in {list(calls)!r}:
        try:
            eval(call)
        except Exception as error:
            errors.append(type(error).__name__ + ": " + str(error))
    tell(*errors)
    """
    assert told(run(tmp_path, code)) == list(calls.values())


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("Pin(27, Pin.OUT)", "drives GPIO 27, which the profile gives to sensors.front.adc_pin"),
        ("PWM(Pin(8))", "drives GPIO 8, which the profile gives to encoders.left_pins"),
        ("Pin(12, Pin.IN).value()", "reads GPIO 12, and the profile wires nothing to it"),
        ("PWM(Pin(2)); PWM(Pin(18))", "GPIO 2 and GPIO 18 share a channel"),
        ("PWM(Pin(20), 50).duty_u16(-5)", "GPIO 20 was given a duty below zero"),
        ("PWM(Pin(2)).duty_u16(9)", "GPIO 2 was given a duty and no frequency"),
        ("UART(1, tx=Pin(8))", "drives GPIO 8"),
        ("SoftI2C(26, 0)", "drives GPIO 26"),
        ("Pin(15, Pin.IN, Pin.PULL_DOWN)", "a press changes nothing"),
        ("while Pin(15, Pin.IN).value(): idle()", "nobody pressed it"),
        ("PWM(Pin(10), 1000, duty_u16=30000)", "motors are on GPIO [2, 3] and [4, 5]"),
        ("Timer(period=10, callback=print)", "main.py ended at once"),
        ("PWM(Pin(2), 50, duty_u16=9).deinit(); Pin(2, Pin.OUT)", "deinit() froze GPIO 2"),
        ("Timer(period=1, callback=lambda _: 1 / 0); time.sleep(0.1)", "raised ZeroDivisionError"),
        ("Timer(period=1, callback=lambda _: time.sleep(0.02)); time.sleep(0.1)", "were waiting"),
        ("drive(0.01, 0); time.sleep(60)", "left motor was left on while the robot stood"),
    ],
)
def test_a_mistake_is_told_once(tmp_path, code, words):
    result = run(tmp_path, code, seconds=15)
    assert len(result.warnings) == 1 and words in result.warnings[0]


def test_a_hard_interrupt_that_allocates_is_named_and_never_called_again(tmp_path):
    code = """
    calls, parts = [0], (PWM(Pin(19), 50), ADC(27), Pin(20, Pin.OUT), Pin(15, Pin.IN))
    def tick(timer):
        calls[0] += 1
        parts[0].duty_u16(parts[1].read_u16()); parts[2].toggle(); parts[3](); time.ticks_us()
        if calls[0] == 50:
            calls[0] * 0.5
    Timer(freq=1000, callback=tick, hard=True)
    time.sleep(0.2)
    tell(calls[0])
    """
    result = run(tmp_path, code)
    assert told(result) == [50] and "Uncaught exception in IRQ callback handler" in printed(result)
    assert f"tried to allocate memory (main.py, line {FIRST_LINE + 5})" in result.warnings[0]


def test_what_a_hard_interrupt_may_do_on_a_board_it_may_do_here(tmp_path):
    code = """
    other, done, buffer = Timer(), [0], bytearray(1)
    machine = rp2.StateMachine(0, rp2.asm_pio(autopush=True)(lambda: (pull(), in_(osr, 32))))
    machine.active(1)
    bus, servo, button, echo = I2C(1), Pin(6), Pin(36), Pin(1)
    def tick(timer):
        servo.init(Pin.OUT, value=1); servo.toggle(); button.irq(None)
        machine.put(5); done[0] += machine.get()
        other.init(period=1000, callback=print); other.deinit()
        time_pulse_us(echo, 1, 50); enable_irq(disable_irq())
        bus.readfrom_mem_into(0x6B, 15, buffer)
    button.irq(print)
    Timer(period=10, callback=tick, hard=True)
    time.sleep_ms(35)
    tell(done[0], buffer[0])
    """
    result = run(tmp_path, code, robot="xrp", pitch=400)
    assert told(result) == [15, 0x6C] and not result.warnings


def test_an_error_of_a_file_is_not_blamed_on_i2c(tmp_path):
    code = "try: I2C(0).readfrom(9, 1)\nexcept OSError: open('missing')"
    assert run(tmp_path, code).message.endswith(f"ENOENT (main.py, line {FIRST_LINE + 1})")


def test_lights_displays_and_ports_take_their_writes(tmp_path):
    code = """
    import neopixel, framebuf
    pixels = neopixel.NeoPixel(Pin(16), 3); pixels.fill((1, 2, 3)); pixels.write()
    SPI(0, 1000000, sck=Pin(18)).write(b"ab"); print("text", file=UART(0, 9600))
    I2C(0, sda=Pin(0), scl=Pin(1)).writevto(0x3C, [b"@", bytearray(1024)])
    tell(pixels[2], UART(1).write("abc"))
    """
    result = run(tmp_path, code)
    assert told(result) == [[1, 2, 3], 3]
    assert result.warnings == ["the display at I2C address 0x3c takes its data, and shows nothing."]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (
            "import network; network.WLAN(network.STA_IF).active(True)",
            "Wi-Fi (network.WLAN.active)",
        ),
        ("from _thread import start_new_thread as go; go(print, ())", "the second core"),
        ("import usocket; usocket.socket()", "a network connection (socket.socket)"),
        ("mem32[0x40014000]", "machine.mem32"),
        ("rp2.DMA()", "rp2.DMA"),
    ],
)
def test_what_is_not_modelled_is_named_even_if_the_error_is_caught(tmp_path, code, name):
    result = run(tmp_path, f"try:\n    {code}\nexcept NotImplementedError:\n    tell(1)")
    assert (
        told(result) == [1] and name in result.warnings[0] and "not modelled" in result.warnings[0]
    )


def test_a_file_of_the_users_takes_the_place_of_a_library(tmp_path):
    (tmp_path / "robot").mkdir()
    (tmp_path / "robot" / "neopixel.py").write_text("MINE = 7")
    assert told(run(tmp_path, "import neopixel; tell(neopixel.MINE)")) == [7]


@pytest.mark.parametrize(
    ("address", "errors", "words"),
    [
        (0x6B, 0.01, "one I2C transfer in 100 fail"),
        (0x68, 0, "Nothing answers at I2C address 0x68"),
    ],
)
def test_an_i2c_error_is_explained(tmp_path, address, errors, words):
    code = f"while True: I2C(1).readfrom_mem({address}, 15, 1)"
    assert (
        words in run(tmp_path, code, robot="xrp", pitch=400, effects={"i2c_errors": errors}).message
    )


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: drive(-0.2, 0.2)", "the time limit of 2 s was reached"),
        ("heap = []\nwhile True: heap.append([0] * 9)", "It has filled the board's memory"),
        ("heap = None\nwhile True: heap = [heap]", "It has filled the board's memory"),
        ("def down(): down()\ndown()", "maximum recursion depth"),
        ("while True: print('x' * 999)", "printed more than the limit"),
        ("import sys\nwhile True: sys.stdout.buffer.write(bytes(999))", "printed more than"),
        ("reset()", "the time limit of 2 s was reached"),
        ("input()", "waits for input"),
        ("def stay(_):\n    while 1: pass\nTimer(period=1, callback=stay, hard=True); lightsleep()",
         "no time passes"),
    ],
)  # fmt: skip
def test_a_program_that_would_not_end_is_stopped(tmp_path, monkeypatch, code, words):
    monkeypatch.setattr(board_runner, "MOST_COMPUTING_S", 0.5)
    result = run(tmp_path, code, seconds=2)
    assert result.outcome == "stopped" and words in result.message
    assert len(printed(result)) < 2 * output.MOST_BYTES


def test_a_long_output_keeps_its_beginning_and_its_end(tmp_path):
    lines = [line.text for line in run(tmp_path, "for n in range(12000): print(n)").printed]
    assert (lines[0], lines[-1]) == ("0", "11999")
    assert lines[output.FIRST_LINES - 1 :][:3] == ["1999", "[2,000 lines are left out]", "4000"]


def test_a_pio_program_that_never_waits_is_stopped_with_a_warning(tmp_path):
    code = """
    @rp2.asm_pio()
    def count_up():
        mov(x, invert(x)); jmp(x_dec, "next"); label("next"); mov(x, invert(x))
    counter = rp2.StateMachine(0, count_up)
    counter.active(1); time.sleep(1); tell(counter.active())
    """
    result = run(tmp_path, code)
    assert told(result) == [False] and "never waits" in result.warnings[0]
