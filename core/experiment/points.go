package experiment

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
)

// MaxPoints keeps the numbers of the plane quick, and its link short enough to send.
const MaxPoints = 400

// The values of Points that are not lists.
const (
	NoPoints      = "none"
	PatternPoints = "pattern"
)

// Points is the key that the pointer sets in a picture of the plane.
var Points = settings.Key{
	Name: "points", Label: "Points", Kind: settings.Text, Default: PatternPoints, Advanced: true, Optional: true,
	Allowed: fmt.Sprintf("up to %d of x,y,label separated by ; with x and y from -1 to 1 and labels 0 or 1; or %s; or %s", MaxPoints, NoPoints, PatternPoints),
	Help:    "The training examples, in place of the pattern. Clicking in the picture writes them here.",
	Check: func(text string) (string, error) {
		if strings.EqualFold(text, PatternPoints) {
			return PatternPoints, nil
		}
		dots, err := ParsePoints(text)
		return WritePoints(dots), err
	},
}

// ParsePoints reads a list of points.
func ParsePoints(text string) (dots []figure.Dot, err error) {
	if strings.EqualFold(text, NoPoints) {
		return nil, nil
	}
	for item := range strings.SplitSeq(text, ";") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		if len(dots) == MaxPoints {
			return nil, fmt.Errorf("there are more than %d points; use fewer", MaxPoints)
		}
		var numbers []float64
		for part := range strings.SplitSeq(item, ",") {
			x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
			if err != nil {
				x = math.NaN()
			}
			numbers = append(numbers, x)
		}
		switch {
		case len(numbers) != 3 || math.IsNaN(numbers[0]+numbers[1]):
			return nil, fmt.Errorf("point %d, %s, is not x,y,label; write them as in 0.5,-0.2,1;0,0.7,0", len(dots)+1, invalid.Quote(item))
		case max(math.Abs(numbers[0]), math.Abs(numbers[1])) > 1:
			return nil, fmt.Errorf("point %d, %s, is outside the square; use x and y from -1 to 1", len(dots)+1, invalid.Quote(item))
		case numbers[2] != 0 && numbers[2] != 1:
			return nil, fmt.Errorf("point %d, %s, has another label than 0 or 1", len(dots)+1, invalid.Quote(item))
		}
		dots = append(dots, figure.Dot{X: numbers[0], Y: numbers[1], Label: numbers[2] == 1})
	}
	return dots, nil
}

// WritePoints is the inverse of ParsePoints.
func WritePoints(dots []figure.Dot) string {
	items := make([]string, len(dots))
	for i, d := range dots {
		label := "0"
		if d.Label {
			label = "1"
		}
		items[i] = strconv.FormatFloat(d.X+0, 'g', -1, 64) + "," + strconv.FormatFloat(d.Y+0, 'g', -1, 64) + "," + label
	}
	return cmp.Or(strings.Join(items, ";"), NoPoints)
}

// Snap rounds a coordinate to the square, and to a size that keeps links short.
func Snap(x float64) float64 { return math.Round(1000*max(-1, min(1, x)))/1000 + 0 }
