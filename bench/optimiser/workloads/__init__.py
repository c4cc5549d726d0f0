"""Workloads on outside data sets: rules and seeded query generators only."""
