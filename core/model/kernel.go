package model

// Covariances are those of a layer's values at infinite width: a row for each place, with an
// entry for each of some pairs of inputs. Before the first layer they are means over the channels.
type Covariances [][]float64

// A KernelStep carries across a layer the covariances of input i with inputs first, first+1, and so on. It may overwrite them.
type KernelStep func(k Covariances, i, first int) Covariances

// A wide layer has a limit at infinite width.
type wide interface {
	// kernel is given each input's covariance with itself, which it may keep.
	kernel(variances Covariances) KernelStep
}

// CheckKernel says why the network has no kernel, or returns nil.
func (s Spec) CheckKernel() error { return s.chain().noKernel }

// KernelFlops is the cost of one entry of the kernel, once its inputs have been multiplied.
func (s Spec) KernelFlops() float64 { return s.chain().kernelFlops }

// Kernel returns the step from the inputs to the output, given each input's mean square.
func (s Spec) Kernel(squares Covariances) KernelStep { return s.chain().kernel(squares) }

func (c *chain) kernel(variances Covariances) KernelStep {
	steps := make([]KernelStep, len(c.layers))
	for at, l := range c.layers {
		steps[at] = l.(wide).kernel(variances)
		variances = steps[at].Diagonal(variances)
	}
	return func(k Covariances, i, first int) Covariances {
		for _, step := range steps {
			k = step(k, i, first)
		}
		return k
	}
}

// Diagonal carries each input's variance across the step. It takes the same arithmetic
// as any other entry, so that equal inputs have a correlation of exactly 1.
func (step KernelStep) Diagonal(variances Covariances) Covariances {
	own, next := make(Covariances, len(variances)), Covariances{nil}
	for i := range variances[0] {
		for place, v := range variances {
			own[place] = append(own[place][:0], v[i])
		}
		for place, k := range step(own, i, i) {
			if place == len(next) {
				next = append(next, nil)
			}
			next[place] = append(next[place], k[0])
		}
	}
	return next
}
