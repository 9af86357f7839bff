"""Reads a mass in kilograms, and prints it in pounds."""

kilograms: float = float(input())
print(f"{kilograms * 2.2046:.1f} lb")
