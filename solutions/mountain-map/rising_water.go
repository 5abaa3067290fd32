// Writes the numbers in rising order, remembering only which pits are filled: any other cell may be
// filled once the pits that it touches are. Extra pits are removed by inclusion-exclusion.
package main

import (
	"fmt"
	"math/bits"
)

const modulus = 12345678

var cellCount int
var block [28]uint         // a cell and its neighbours
var ways [1 << 8][29]int64 // by the set of pits filled, and the numbers written

// fillings counts the fillings that have these pits, and perhaps others.
func fillings(pits []int) int64 {
	all := 1<<len(pits) - 1
	for filled := 0; filled <= all; filled++ {
		ways[filled] = [29]int64{}
	}
	ways[0][0] = 1
	for filled := 0; filled <= all; filled++ {
		var waiting uint
		for index, cell := range pits {
			if filled>>index&1 == 0 {
				waiting |= block[cell]
			}
		}
		open := cellCount - bits.OnesCount(waiting)
		for written := 0; written <= open && written < cellCount; written++ {
			count := ways[filled][written] % modulus
			if count == 0 {
				continue
			}
			ways[filled][written+1] += count * int64(open-written)
			for empty := all &^ filled; empty > 0; empty &= empty - 1 {
				ways[filled|empty&-empty][written+1] += count
			}
		}
	}
	return ways[all][cellCount] % modulus
}

// exactly counts those with no further pit from `first` on. `blocked` cells touch a pit.
func exactly(pits []int, blocked uint, first int) int64 {
	total := fillings(pits)
	for cell := first; cell < cellCount; cell++ {
		if blocked>>cell&1 == 0 {
			total += modulus - exactly(append(pits, cell), blocked|block[cell], cell+1)
		}
	}
	return total % modulus
}

func main() {
	var rows, cols int
	fmt.Scan(&rows, &cols)
	cellCount = rows * cols
	for a := 0; a < cellCount; a++ {
		for b := 0; b < cellCount; b++ {
			if down, across := a/cols-b/cols, a%cols-b%cols; down*down <= 1 && across*across <= 1 {
				block[a] |= 1 << b
			}
		}
	}

	var pits []int
	var blocked uint
	for row := 0; row < rows; row++ {
		var marks string
		fmt.Scan(&marks)
		for col, mark := range marks {
			if cell := row*cols + col; mark == 'X' {
				if blocked>>cell&1 == 1 {
					fmt.Println(0)
					return
				}
				pits, blocked = append(pits, cell), blocked|block[cell]
			}
		}
	}
	fmt.Println(exactly(pits, blocked, 0))
}
