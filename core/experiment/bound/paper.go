package bound

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"
)

//go:embed paper.txt
var paperText string

// paperM is the size of the training set in the paper's corruption figure.
const paperM = 10_000

// A paperPoint is a result that Valle-Pérez, Camargo and Louis published.
type paperPoint struct {
	conv                     bool
	data                     string
	m                        int
	corruption, logPU, bound float64
	testError                float64 // of trained networks, or NaN
}

var paperPoints = sync.OnceValue(func() (points []paperPoint) {
	for line := range strings.Lines(paperText) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(line)
		number := func(i int) float64 {
			x, err := strconv.ParseFloat(fields[i], 64)
			if err != nil {
				return math.NaN()
			}
			return x
		}
		points = append(points, paperPoint{fields[0] == "cnn", fields[1], int(number(2)), number(3), number(4), number(5), number(6)})
	}
	return points
})
