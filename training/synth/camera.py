"""The geometry of a photograph: perspective, rotation, curl, folds and crumples."""

from dataclasses import dataclass

import cv2
import numpy as np

from .paint import Colour, smooth_noise

# The bend is worked out on a grid this many pixels apart.
STEP = 4


@dataclass(frozen=True)
class Pose:
    """Angles are in degrees. The bends run from 0, flat, to 1, as bad as is readable."""

    tilt: float = 0.0
    roll: float = 0.0
    curl: float = 0.0
    fold: float = 0.0
    crumple: float = 0.0


@dataclass(frozen=True)
class Shot:
    """`shading` is the brightness that the bends give, on the coarse grid."""

    pixels: np.ndarray
    nodes: list[np.ndarray]
    shading: np.ndarray


def shoot(
    page: np.ndarray,
    lattices: list[np.ndarray],
    subject: np.ndarray,
    zoom: float,
    cell: float,
    margins: np.ndarray,
    pose: Pose,
    backdrop: Colour,
    rng: np.random.Generator,
) -> Shot:
    """Frame the `subject` points with `margins` (left, top, right, bottom) in picture pixels.

    `zoom` is picture pixels per page pixel, and `cell` is the cell size in the picture.
    """
    view = _perspective(subject, pose, zoom, rng)
    seen = _project(view, subject).reshape(-1, 2)
    low, high = seen.min(0) - margins[:2], seen.max(0) + margins[2:]
    view = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ view
    coarse = np.maximum(np.round((high - low) / STEP), 8).astype(int)
    points = (np.stack(np.meshgrid(*map(np.arange, coarse)), -1).astype(np.float32) + 0.5) * STEP
    bend, shading = _bend(points, float(np.ptp(seen, axis=0).mean()), cell, pose, rng)
    bend -= _sample(bend, seen - low).mean(0)

    if zoom < 0.8:
        page = cv2.GaussianBlur(page, (0, 0), 0.38 / zoom)
    on_page = _project(np.linalg.inv(view), points + bend)
    # Extended in a straight line, because resizing would flatten the outermost pixels.
    on_page = np.pad(on_page, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    fine = cv2.resize(on_page - 0.5, None, fx=STEP, fy=STEP)[STEP:-STEP, STEP:-STEP]
    pixels = cv2.remap(page, fine, None, cv2.INTER_LINEAR, borderValue=backdrop)
    return Shot(pixels, [_follow(_project(view, nodes), bend) for nodes in lattices], shading)


def _perspective(
    subject: np.ndarray, pose: Pose, zoom: float, rng: np.random.Generator
) -> np.ndarray:
    points = subject.reshape(-1, 2)
    centre, extent = points.mean(0), np.ptp(points, axis=0).max()
    axis = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.choice([0, np.pi])
    turn = cv2.Rodrigues(np.radians(pose.tilt) * np.array([np.cos(axis), np.sin(axis), 0]))[0]
    turn = cv2.Rodrigues(np.array([0, 0, np.radians(pose.roll)]))[0] @ turn
    distance = extent * rng.uniform(1.3, 3)
    plane = np.column_stack([turn[:, :2], [0, 0, distance]])
    centred = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, 1]])
    return np.diag([zoom * distance, zoom * distance, 1]) @ plane @ centred


def _project(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    flat = points.reshape(-1, 1, 2).astype(np.float32)
    return cv2.perspectiveTransform(flat, matrix).reshape(points.shape)


def _bend(
    points: np.ndarray, extent: float, cell: float, pose: Pose, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    bend, shading = np.zeros_like(points), np.ones(points.shape[:2], np.float32)
    offsets = (points - points.mean((0, 1))) / extent

    def direction(angle: float) -> np.ndarray:
        return np.array([np.cos(angle), np.sin(angle)], np.float32)

    if pose.curl:
        angle = np.radians(pose.roll) + rng.integers(4) * np.pi / 2
        inward, spine = direction(angle), direction(angle + np.pi / 2)
        along = offsets @ inward
        drop = np.exp(-np.maximum(along + 0.5, -0.15) / rng.uniform(0.22, 0.5)) * pose.curl
        wave = np.sin(along * rng.uniform(2, 6) + rng.uniform(0, 6)) * pose.curl
        sideways = rng.uniform(-0.1, 0.1) + rng.uniform(0, 0.14) * (offsets @ spine)
        bend += extent * ((drop + 0.3 * wave) * sideways)[..., None] * spine
        bend -= extent * 0.05 * drop[..., None] * inward
        shading *= 1 - rng.uniform(0, 0.35) * drop.clip(0, 1.5)
    for _ in range(rng.integers(1, 3) if pose.fold else 0):
        angle = np.radians(pose.roll) + rng.integers(2) * np.pi / 2 + rng.normal(0, 0.08)
        past = offsets @ direction(angle) - rng.uniform(-0.4, 0.4)
        kink = direction(rng.uniform(0, 2 * np.pi)) * 0.1 * pose.fold
        bend += extent * np.minimum(np.abs(past), 0.3)[..., None] * kink
        crease = np.exp(-np.abs(past) * extent / (0.06 * cell + 1))
        shading *= 1 - pose.fold * (0.25 * (past > 0) * np.exp(-np.abs(past) * 5) + 0.2 * crease)
    if pose.crumple:
        for wavelength in (3.5 * cell, 1.3 * cell):
            relief = np.abs(smooth_noise(rng, shading.shape, wavelength / STEP))
            for axis in (0, 1):
                ripple = smooth_noise(rng, shading.shape, wavelength / STEP)
                bend[..., axis] += ripple * wavelength * 0.035 * pose.crumple
            slope = np.gradient(relief, axis=int(rng.integers(2))) * wavelength / STEP
            shading *= (1 + 0.07 * pose.crumple * slope).clip(0.6, 1.2)
    return bend, shading


def _sample(field: np.ndarray, points: np.ndarray) -> np.ndarray:
    at = (points.reshape(1, -1, 2) / STEP - 0.5).astype(np.float32)
    found = cv2.remap(field, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return found.reshape(points.shape)


def _follow(unbent: np.ndarray, bend: np.ndarray) -> np.ndarray:
    """Solve point + bend(point) = unbent by iteration; the bend's slope is below one."""
    points = unbent
    for _ in range(12):
        points = unbent - _sample(bend, points)
    return points
