package train

import (
	"errors"
	"math"
	"slices"
)

// A RandomCNN is one draw from the prior whose infinite-width limit is the paper's CNN kernel. It is plain data.
type RandomCNN struct {
	Net            Net // as from CNN
	SigmaW, SigmaB float64
	Seed, Number   uint64
}

// searchSteps limits the search for a nearby image of the other class.
const searchSteps = 20

// MaxRadius is half of the search's step of 0.5, so that a step crosses the whole box.
const MaxRadius = 0.25

// model draws the network. In the paper's scaling a convolution's weights have variance
// σw²/channels, not σw²/fan-in, and each ReLU is multiplied by √2, which here is in the next weights.
func (r RandomCNN) model() (*model, error) {
	if err := r.Net.Check(); err != nil {
		return nil, err
	}
	m := newModel(r.Net, 1)
	random := newRandom(r.Seed, forRandomCNN, r.Number)
	gain := 1.0
	for i, l := range m.layers {
		s := l.sizes()
		if s.units == 0 {
			continue
		}
		w := m.share(m.w, i)
		for j := range w {
			sigma := r.SigmaB
			if j < s.weights() {
				sigma = gain * r.SigmaW / math.Sqrt(float64(s.channels))
			}
			w[j] = float32(sigma * random.NormFloat64())
		}
		gain = math.Sqrt2
	}
	return m, nil
}

// Probe returns the network's label for each image, and how many of the images are
// critical: their label flips within 20 signed-gradient steps of 0.5, the total
// change being clipped to ±radius in each pixel. The radius is at most MaxRadius.
func (r RandomCNN) Probe(images []float32, radius float64) (labels []bool, critical int, err error) {
	m, err := r.model()
	if err != nil {
		return nil, 0, err
	}
	labels, ok := m.predict(images)
	if !ok {
		return nil, 0, errors.New("the network's output overflowed")
	}
	moved := make([]float32, m.inputs)
	for image := range slices.Chunk(images, m.inputs) {
		if m.flips(image, moved, float32(radius)) {
			critical++
		}
	}
	return labels, critical, nil
}

// flips runs the search from one image, with x as scratch space.
func (m *model) flips(image, x []float32, radius float32) bool {
	copy(x, image)
	label := m.forward(x)[0] > 0
	towardsOther := []float32{1}
	if label {
		towardsOther[0] = -1
	}
	for range searchSteps {
		for i, g := range m.inputGradient(towardsOther) {
			// Every step ends on a wall of the box: the radius, with the gradient's sign.
			if g != 0 {
				x[i] = image[i] + math.Float32frombits(math.Float32bits(g)&(1<<31)|math.Float32bits(radius))
			}
		}
		if (m.forward(x)[0] > 0) != label {
			return true
		}
	}
	return false
}

// ProbeCost estimates Probe: its EpochSeconds is the most that m images take.
func (r RandomCNN) ProbeCost(m int) Cost {
	parameters, values := r.Net.footprint()
	return Cost{
		EpochSeconds: float64(m) * 2 * (searchSteps + 1) * (r.Net.passSeconds() + float64(parameters)/valuesPerSecond/4),
		Bytes:        4 * (2*parameters + 3*values),
	}
}
