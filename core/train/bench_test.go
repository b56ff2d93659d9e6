package train

import (
	"math/rand/v2"
	"testing"

	"simbias/assets"
	"simbias/core/dataset"
)

// mnist returns the first training and test images.
func mnist(t testing.TB, m, tests int) (train, test Examples) {
	t.Helper()
	data, err := dataset.Load(assets.FS, nil, dataset.Request{Name: dataset.MNIST, Train: m, Test: tests})
	if err != nil {
		t.Fatal(err)
	}
	examples := func(s dataset.Set) Examples {
		e := Examples{X: s.X}
		for _, label := range s.Labels {
			e.Y = append(e.Y, label == 1)
		}
		return e
	}
	return examples(data.Train), examples(data.Test)
}

// BenchmarkEpoch is the work of bench/peers/train.py: one epoch of SGD at batch 32
// for the paper's 784,784,1 network on the first 1,000 MNIST images.
func BenchmarkEpoch(b *testing.B) {
	examples, _ := mnist(b, 1000, 1)
	benchmarkEpochs(b, Plan{Net: Dense(784, []int{784}, "relu"), Optimizer: SGD, Rate: 0.01, Batch: 32}, examples)
}

func BenchmarkCNN(b *testing.B) {
	examples, _ := mnist(b, 128, 1)
	benchmarkEpochs(b, Plan{Net: CNN(28, 28, 1, 16), Optimizer: SGD, Rate: 0.01, Batch: 32}, examples)
}

// benchmarkEpochs starts afresh now and then, as the work would shrink on a network that has long fitted.
func benchmarkEpochs(b *testing.B, plan Plan, examples Examples) {
	var t *trainer
	for i := 0; b.Loop(); i++ {
		if i%50 == 0 {
			b.StopTimer()
			t = newTrainer(plan, examples)
			b.StartTimer()
		}
		t.epoch(i)
	}
}

func BenchmarkAdvSGD(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	examples := Examples{X: make([]float32, 7*118), Y: make([]bool, 118)}
	for k := range examples.X {
		examples.X[k], examples.Y[k/7] = float32(k/7>>(k%7)&1), random.IntN(2) == 1
	}
	benchmarkEpochs(b, Plan{Net: Dense(7, []int{40, 40}, "relu"), Optimizer: AdvSGD, Rate: 0.001, Batch: 10}, examples)
}

func BenchmarkProbe(b *testing.B) {
	examples, _ := mnist(b, 10, 1)
	for b.Loop() {
		if _, _, err := (Untrained{Net: CNN(28, 28, 1, 8)}).Probe(examples.X, 0.03); err != nil {
			b.Fatal(err)
		}
	}
}
