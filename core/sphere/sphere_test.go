package sphere

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFindUndoesPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		d := Around(Uniform(random.Float64(), random.Float64()), math.Exp(8*random.Float64()))
		u, v := 1.4*random.Float64()-0.7, 1.4*random.Float64()-0.7
		p := d.Point(u, v)
		read, err := Parse(p.Text(d.Zoom))
		if x, y, inside := d.Find(read); err != nil || !inside || math.Hypot(x-u, y-v) > 2e-4 || math.Abs(p.Dot(p)-1) > 1e-12 {
			t.Fatalf("(%v, %v) at zoom %v comes back as (%v, %v): %v", u, v, d.Zoom, x, y, err)
		}
	}
}

// By Archimedes, the cap above any height h has the share (1 - h)/2 of the area, whichever way is up.
func TestPixelsHaveEqualAreas(t *testing.T) {
	for _, side := range []int{200, 201} {
		for _, up := range []Point{At(0, 0), At(40, 70), At(-100, -10)} {
			for _, height := range []float64{-0.5, 0.3, 0.9} {
				var above, all float64
				for _, g := range Hemispheres(side) {
					for row := range side {
						for column, end := g.Span(row, 0); column < end; column++ {
							p := g.Pixel(column, row)
							if u, v, inside := g.Find(p); !inside || g.Index(u, v) != row*side+column {
								t.Fatalf("pixel %d of row %d is not found again", column, row)
							}
							if all++; p.Dot(up) > height {
								above++
							}
						}
					}
				}
				if math.Abs(above/all-(1-height)/2) > 0.002 {
					t.Errorf("the cap above %v has the share %v", height, above/all)
				}
			}
		}
	}
}

func TestBadPlacesAreRefused(t *testing.T) {
	for _, text := range []string{"", "1", "1,2,3", "181,0", "0,-91", "NaN,0", "a,b"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
