package train

import (
	"errors"
	"math"
	"slices"

	"simbias/core/cost"
	"simbias/core/model"
)

// Untrained is one draw from a network's prior. It is plain data.
type Untrained struct {
	Net          model.Spec
	Seed, Number uint64
	// Keras draws as the authors' script for their CSR figure does, in place of the prior:
	// Glorot's weights, standard normal biases, and an output bias of 0.
	Keras bool
}

// searchSteps limits the search for a nearby image of the other class.
const searchSteps = 20

// MaxRadius is half of the search's step of 0.5, so that a step crosses the whole box.
const MaxRadius = 0.25

func (r Untrained) network() *model.Network {
	n := model.New(r.Net)
	random := newRandom(r.Seed, forUntrained, r.Number)
	if !r.Keras {
		n.Fill(gaussian(random))
		return n
	}
	weight := glorot(random)
	n.Fill(func(b model.Block) float32 {
		if b.Bias {
			return float32(random.NormFloat64())
		}
		return weight(b)
	})
	n.W[len(n.W)-1] = 0
	return n
}

// Probe returns the network's label for each image, and how many of the images are
// critical: their label flips within 20 signed-gradient steps of 0.5, the total
// change being clipped to ±radius in each pixel. The radius is at most MaxRadius.
func (r Untrained) Probe(images []float32, radius float64) (labels []bool, critical int, err error) {
	m := r.network()
	labels, ok := m.Predict(images, 1)
	if !ok {
		return nil, 0, errors.New("the network's output overflowed")
	}
	moved := make([]float32, r.Net.Inputs.Len())
	for image := range slices.Chunk(images, len(moved)) {
		if flips(m, image, moved, float32(radius)) {
			critical++
		}
	}
	return labels, critical, nil
}

// flips runs the search from one image, with x as scratch space.
func flips(m *model.Network, image, x []float32, radius float32) bool {
	copy(x, image)
	label := m.Forward(x)[0] > 0
	towardsOther := []float32{1}
	if label {
		towardsOther[0] = -1
	}
	for range searchSteps {
		for i, g := range m.InputGradient(towardsOther) {
			// Every step ends on a wall of the box: the radius, with the gradient's sign.
			if g != 0 {
				x[i] = image[i] + math.Float32frombits(math.Float32bits(g)&(1<<31)|math.Float32bits(radius))
			}
		}
		if (m.Forward(x)[0] > 0) != label {
			return true
		}
	}
	return false
}

// ProbeCost estimates the most that Probe takes on m images.
func (r Untrained) ProbeCost(m int) cost.Cost {
	return cost.Cost{
		Seconds: cost.Flops(float64(m) * 2 * (searchSteps + 1) * (passFlops(r.Net) + float64(visit*r.Net.Parameters()))),
		Bytes:   4 * float64(2*r.Net.Parameters()+3*r.Net.Values()),
	}
}
