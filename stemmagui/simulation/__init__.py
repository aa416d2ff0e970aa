"""Artificial traditions, whose true stemma is known."""

from stemmagui.simulation.scenario import Scenario
from stemmagui.simulation.tradition import Tradition, simulate

__all__ = ["Scenario", "Tradition", "simulate"]
