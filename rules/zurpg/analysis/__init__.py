"""What is worked out about play without playing it, such as the odds and the autopilot's choice."""
