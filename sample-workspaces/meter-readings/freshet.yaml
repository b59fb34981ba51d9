format: 1
name: Meter readings
