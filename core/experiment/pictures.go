package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/core/sphere"
)

// The keys that the pointer sets in a picture. They are the frame's, so the page may know them.
const (
	TurnKey    = "turn"
	ZoomKey    = "zoom"
	NetworkKey = "network"
	InputKey   = "input"
	WeightKey  = "weight"
	NoiseKey   = "noise"
)

// MaxZoom is where float32 weights still tell neighbouring pixels apart.
const MaxZoom = 4096

// GlobeKeys are the view of a globe.
var GlobeKeys = []settings.Key{
	{
		Name: TurnKey, Kind: settings.Text, Default: "90,0", Control: settings.NoControl, Local: true, Steers: true, Check: CheckPlace, Allowed: sphere.Written,
		Help: "The place in the middle of the near side of the globe.",
	},
	{
		Name: ZoomKey, Kind: settings.Real, Default: "1", Min: 1, Max: MaxZoom, Control: settings.NoControl, Local: true, Steers: true,
		Help: "Above 1, the second disc is a lens that magnifies the middle of the first this many times.",
	},
}

// CheckPlace vets a place on a globe.
func CheckPlace(text string) (string, error) {
	_, err := sphere.Parse(text)
	return strings.Join(strings.Fields(text), ""), err
}

// NetworkKeys returns the keys of the figure of one network, given the one that says which, if there is a choice.
func NetworkKeys(which ...settings.Key) []settings.Key {
	keys := slices.Concat(which, []settings.Key{
		{Name: InputKey, Kind: settings.Count, Max: 1 << 16, Help: "The input to follow through the figure of the network, counted from 0."},
		{
			Name: WeightKey, Kind: settings.Text, Check: checkWeight, Allowed: allowedWeights,
			Help: "The weight to follow in that figure, and where to move it, in multiples of its usual size.",
		},
		{Name: NoiseKey, Kind: settings.Real, Default: "0", Max: 1, Help: "The noise to add to every weight in that figure, as a share of its usual size."},
	})
	for i := range keys {
		keys[i].Control, keys[i].Local = settings.NoControl, true
		if i < len(which) {
			keys[i].Name, keys[i].Steers = NetworkKey, true
		}
	}
	return keys
}

var allowedWeights = fmt.Sprintf("a weight's number from 1, or that and a value from -%d to %[1]d, such as 12:-0.5", specimen.Reach)

func checkWeight(text string) (string, error) {
	number, value, moved := strings.Cut(text, ":")
	n, err := strconv.Atoi(number)
	if x, bad := strconv.ParseFloat(value, 64); err != nil || n < 1 || moved && (bad != nil || !(math.Abs(x) <= specimen.Reach)) {
		return "", fmt.Errorf("%s is not allowed; use %s", invalid.Quote(text), allowedWeights)
	}
	return text, nil
}

// Camera returns the view of a globe.
func Camera(v settings.Values) (centre sphere.Point, zoom float64) {
	centre, _ = sphere.Parse(v.Text(TurnKey)) // checked on the way in
	return centre, v.Float(ZoomKey)
}

func probeOf(v settings.Values) specimen.Probe {
	p := specimen.Untouched
	if v.Text(InputKey) != "" {
		p.Input = v.Int(InputKey)
	}
	if number, value, moved := strings.Cut(v.Text(WeightKey), ":"); number != "" {
		p.Weight, _ = strconv.Atoi(number)
		p.Value, _ = strconv.ParseFloat(value, 64)
		p.Weight, p.Moved = p.Weight-1, moved
	}
	p.Noise = v.Float(NoiseKey)
	return p
}

// Figure returns figure i as the keys that the pointer sets leave it. No run need hear of them, so the page never waits for one.
func (v View) Figure(i int, values settings.Values, bench *specimen.Bench) figure.Figure {
	f := v.Figures[i]
	switch {
	case f.ID == specimen.ID && v.Network != nil:
		drawn := bench.Figure(v.Network, probeOf(values))
		f.Picture, f.Series = drawn.Picture, drawn.Series
	case f.Picture != nil && f.Picture.Globe != nil:
		globe := *f.Picture.Globe
		globe.Centre, globe.Zoom = Camera(values)
		f.Picture = &figure.Picture{Globe: &globe}
	case f.Picture != nil && f.Picture.Plane != nil:
		plane := *f.Picture.Plane
		if dots, err := ParsePoints(values.Text(Points.Name)); err == nil {
			for i := range dots {
				if len(dots) == len(plane.Dots) || i < len(plane.Dots) && dots[i].X == plane.Dots[i].X {
					dots[i].Bits = plane.Dots[i].Bits
				}
			}
			plane.Dots = dots
		}
		f.Picture = &figure.Picture{Plane: &plane}
	}
	return f
}
