"""From observed counts to estimates, forecasts and tests."""
