// Package train fits networks with one output to binary labels, by
// backpropagation in float32 on the loops of package vec.
//
// Fit trains one seeded run from Glorot-uniform weights on the cross-entropy
// until every training example is right. A Lesson does the same for a Boolean
// function, and can also guess. RandomCNN draws an untrained network, to be
// probed through the gradient to its input.
//
// Inputs are rows of float32, one after another. An image is height × width ×
// channels, channels last. The predicted label is true if the output is above 0.
package train

import (
	"errors"
	"fmt"
	"slices"

	"simbias/core/network"
)

// A Net is an architecture: the paper's four convolutions if Filters is above 0,
// then the dense Hidden layers, then one linear output.
type Net struct {
	Height, Width, Channels int
	Filters                 int
	Hidden                  []int
	Activation              string
}

// Dense returns a fully connected architecture.
func Dense(inputs int, hidden []int, activation string) Net {
	return Net{Height: 1, Width: 1, Channels: inputs, Hidden: hidden, Activation: activation}
}

// CNN returns the paper's convolutional architecture: ReLU layers with filters 5, 2, 5
// and 2 wide, padded valid, same, valid and same, with stride 1 and no pooling.
func CNN(height, width, channels, filters int) Net {
	return Net{Height: height, Width: width, Channels: channels, Filters: filters, Activation: "relu"}
}

var convolutions = []struct {
	size int
	same bool
}{{5, false}, {2, true}, {5, false}, {2, true}}

// smallestImage is the side that the convolutions shrink to one pixel.
const smallestImage = 9

func (n Net) inputs() int { return n.Height * n.Width * n.Channels }

// Check says why the network cannot be built, or returns nil.
func (n Net) Check() error {
	if _, ok := network.ActivationNamed(n.Activation); !ok {
		return fmt.Errorf("there is no activation called %q", n.Activation)
	}
	if min(n.Height, n.Width, n.Channels) < 1 || n.Filters < 0 || slices.ContainsFunc(n.Hidden, func(w int) bool { return w < 1 }) {
		return errors.New("every layer of a network needs at least one unit")
	}
	if n.Filters > 0 && min(n.Height, n.Width) < smallestImage {
		return fmt.Errorf("the CNN needs images of at least %d×%d pixels, not %d×%d", smallestImage, smallestImage, n.Height, n.Width)
	}
	return nil
}

// layers allocates next to nothing, so that a cost can be known before it is paid.
func (n Net) layers() []layer {
	phi, _ := network.ActivationNamed(n.Activation)
	var layers []layer
	at := volume{n.Height, n.Width, n.Channels}
	if n.Filters > 0 {
		for _, c := range convolutions {
			if c.same {
				padded := volume{at.height + c.size - 1, at.width + c.size - 1, at.channels}
				layers, at = append(layers, padding{at, padded}), padded
			}
			out := volume{at.height - c.size + 1, at.width - c.size + 1, n.Filters}
			layers, at = append(layers, &convolution{in: at, out: out, size: c.size}, activation{phi, out.len()}), out
		}
	}
	in := at.len()
	for _, out := range n.Hidden {
		layers, in = append(layers, &dense{in: in, out: out}, activation{phi, out}), out
	}
	return append(layers, &dense{in: in, out: 1})
}
