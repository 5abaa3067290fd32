"""Wrong: Fraction reduces 2/2 to 1/1."""

from fractions import Fraction

place, diagonal = int(input()), 1
while place > diagonal:
    place -= diagonal
    diagonal += 1
row = place if diagonal % 2 == 0 else diagonal + 1 - place
cell = Fraction(row, diagonal + 1 - row)
print(f"{cell.numerator}/{cell.denominator}")
