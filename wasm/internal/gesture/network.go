package gesture

import (
	"fmt"
	"strconv"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/specimen"
)

// Network lights an input of a network, and moves its weights.
type Network struct {
	Host
	// sliding says that the drag began on the weight's line, and value is where a drag of the weight itself has taken it.
	sliding bool
	value   float64
}

func diagram(on figure.Panel) (d figure.Diagram, ok bool) {
	if n := on.Figure.Picture.Network; len(n.Matrices) > 0 {
		return n.Diagram(on.Style), true
	}
	return d, false
}

// Hover lights the input under the pointer.
func (n *Network) Hover(on figure.Panel, at figure.XY) {
	if d, ok := diagram(on); ok && d.InputAt(at) >= 0 {
		n.Glance(experiment.InputKey, strconv.Itoa(d.InputAt(at)))
	} else {
		n.Leave()
	}
}

// Leave ends that.
func (n *Network) Leave() { n.Glance(experiment.InputKey, "") }

// Press takes hold of a weight, or of the chosen one's place on its line.
func (n *Network) Press(on figure.Panel, at figure.XY, _ bool) bool {
	d, ok := diagram(on)
	if !ok || d.InputAt(at) >= 0 {
		return false
	}
	if n.value, n.sliding = d.SweepAt(at); n.sliding {
		n.move(d.Weight, n.value)
		return true
	}
	weight := d.WeightAt(at)
	if n.value = d.ValueOf(weight); weight >= 0 && weight != d.Weight {
		n.Hold(experiment.WeightKey, strconv.Itoa(weight+1))
	}
	return weight >= 0
}

func (n *Network) move(weight int, value float64) {
	n.Hold(experiment.WeightKey, fmt.Sprintf("%d:%.2f", weight+1, max(-specimen.Reach, min(specimen.Reach, value))))
}

// Drag raises the weight as the pointer goes up or to the right.
func (n *Network) Drag(on figure.Panel, from, to figure.XY) {
	d, _ := diagram(on)
	if n.value = max(-specimen.Reach, min(specimen.Reach, n.value+(to.X-from.X+from.Y-to.Y)/30)); n.sliding {
		n.value, _ = d.SweepAt(to)
	}
	n.move(d.Weight, n.value)
}

// Release keeps a tapped input lit, or puts it out.
func (n *Network) Release(on figure.Panel, at figure.XY, tap bool) {
	if d, ok := diagram(on); ok && tap && d.InputAt(at) >= 0 {
		n.Leave()
		input := strconv.Itoa(d.InputAt(at))
		if input == n.Values().Text(experiment.InputKey) {
			input = ""
		}
		n.Hold(experiment.InputKey, input)
	}
}

// Key steps through the inputs and the weights, and moves the chosen weight.
func (n *Network) Key(on figure.Panel, key string) bool {
	d, ok := diagram(on)
	step, nudge := arrows[key], map[string]float64{"+": 0.25, "=": 0.25, "Shift++": 0.25, "-": -0.25}[key]
	switch {
	case !ok:
		return false
	case step.X != 0:
		n.Hold(experiment.InputKey, strconv.Itoa(wrapped(d.Input, int(step.X), len(d.Function))))
	case step.Y != 0:
		n.Hold(experiment.WeightKey, strconv.Itoa(1+wrapped(d.Weight, -int(step.Y), d.Weights())))
	case nudge != 0:
		n.move(max(0, d.Weight), d.ValueOf(max(0, d.Weight))+nudge)
	default:
		return false
	}
	n.Keep()
	return true
}

// wrapped takes a step through so many things, from one of them or from -1 for none.
func wrapped(from, step, count int) int {
	if from < 0 && step < 0 {
		from = 0
	}
	return (from + step + count) % count
}

// Restore undoes all that has been done to the network.
func (n *Network) Restore() {
	for _, key := range []string{experiment.InputKey, experiment.WeightKey, experiment.NoiseKey} {
		n.Hold(key, n.Values().Key(key).Default)
	}
	n.Keep()
}

// Mark has nothing to add.
func (n *Network) Mark(*figure.Picture) {}

// Help is part of Gestures.
func (n *Network) Help() string {
	return "Left and right choose an input, up and down choose a weight, and plus and minus move that weight."
}
