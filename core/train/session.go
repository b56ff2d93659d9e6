package train

import "slices"

// A Session is a run of Adam that goes on in parts, so that many can be watched in step. It is plain data.
type Session struct {
	Plan
	W       []float32
	Epochs  int
	Outcome Outcome
	adam    *adam
}

// Ended reports whether the run has fitted, diverged or used up its epochs.
func (s Session) Ended() bool { return s.Outcome != DidNotFit || s.Epochs >= s.MaxEpochs }

// Advance returns the session after at most that many more epochs. Its first call draws the weights.
func (s Session) Advance(examples Examples, epochs int) Session {
	t := newTrainer(s.Plan, examples)
	if s.adam != nil {
		copy(t.W, s.W)
		*t.adam = *s.adam
		t.adam.gradient, t.adam.mean, t.adam.square = make([]float32, len(s.W)), slices.Clone(s.adam.mean), slices.Clone(s.adam.square)
	}
	if t.fits() {
		s.Outcome = Fitted
	}
	t.batches = newShuffler(len(examples.Y), t.batch, newRandom(s.Seed, forSession, s.Run<<32|uint64(s.Epochs)))
	for end := s.Epochs + epochs; s.Epochs < end && !s.Ended(); {
		s.Epochs++
		_, s.Outcome = t.epoch(s.Epochs)
	}
	s.W, s.adam, t.adam.gradient = t.W, t.adam, nil
	return s
}
