"""Trials of the marker on simulated learners, over generated problems and random ones."""
