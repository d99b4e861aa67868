"""Works things out about play without playing, such as the odds and the autopilot's choice."""
