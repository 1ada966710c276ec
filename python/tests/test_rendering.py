"""Frames as pixels, and videos made of them."""

import subprocess

import gymnasium
import numpy as np
import pytest
from moviepy.config import FFMPEG_BINARY
from moviepy.video.io.ffmpeg_reader import ffmpeg_parse_infos

import threecrown
from helpers import opened

SHAPE = (864, 432, 3)


def pixel(frame, x, y):
    """A tile is 24 pixels wide, and Red's hand takes the 48 rows above the arena."""
    return frame[round(48 + 24 * (32 - y)), round(24 * x)].astype(int)


def frames_of(video):
    """Not with moviepy's reader, which leaves its pipes open whenever ffmpeg has ended first."""
    command = [FFMPEG_BINARY, "-nostdin", "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(pixels, np.uint8).reshape(-1, *SHAPE)


def test_a_unit_is_drawn_where_it_stands_in_its_sides_colour():
    battle = opened()
    before = battle.render()
    battle.play("red", "Giant", 9.5, 20.5)
    battle.step(30)
    units, frame = battle.units(), battle.render()
    below_its_initials = units["x"][-1], units["y"][-1] - 0.45

    assert (frame.shape, frame.dtype) == (SHAPE, np.uint8)
    red, green, blue = pixel(frame, *below_its_initials)
    assert red > 2 * max(green, blue)
    assert pixel(before, *below_its_initials).argmax() == 1, "it was grass"


def test_gymnasiums_recorder_writes_a_match_in_real_time(tmp_path):
    env = gymnasium.make("threecrown/Battle-v0", render_mode="rgb_array", ticks_per_step=5)
    env = gymnasium.wrappers.RecordVideo(env, tmp_path / "videos")
    env.reset(seed=0)
    for _ in range(39):
        env.step(0)
    last = env.unwrapped.battle().render()
    env.close()

    video = str(next(tmp_path.glob("videos/*.mp4")))
    header, frames = ffmpeg_parse_infos(video), frames_of(video)
    assert (header["video_fps"], header["duration"], len(frames)) == (4, 10, 40)
    assert np.abs(frames[-1].astype(int) - last).mean() < 5


@pytest.mark.parametrize(("opponent", "battles"), [("random", [0, 1, 2, 3]), (None, [0, 0, 1, 1])])
def test_a_vector_has_a_frame_for_each_row(opponent, battles):
    envs = gymnasium.make_vec("threecrown/Battle-v0", 4, render_mode="rgb_array", opponent=opponent)
    envs.reset(seed=0)
    frames = envs.render()
    assert np.array_equal(frames, [envs.battle(battle).render() for battle in battles])
    assert not np.array_equal(frames[0], frames[-1])


def test_a_parallel_environment_renders_only_if_it_was_made_to():
    able, unable = threecrown.parallel_env(render_mode="rgb_array"), threecrown.parallel_env()
    able.reset(seed=0)
    assert able.render().shape == SHAPE
    with pytest.raises(RuntimeError, match="render_mode"):
        unable.render()
