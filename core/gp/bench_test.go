package gp

import (
	"testing"

	"simbias/assets"
	"simbias/core/dataset"
)

// benchmarkFit is the work of bench/peers/gp.py: a kernel of the first m MNIST images, then EP.
func benchmarkFit(b *testing.B, k Kernel, m int) {
	train := must(dataset.Load(assets.FS, nil, dataset.Request{Name: dataset.MNIST, Train: m})).Train
	labels := make([]bool, m)
	for i := range labels {
		labels[i] = train.Labels[i] == 1
	}
	for b.Loop() {
		b.ReportMetric(must(Fit(must(k.Gram(train.X)), labels, Options{OnlyLogP: true})).LogP, "lnP")
	}
}

func BenchmarkFC(b *testing.B) { benchmarkFit(b, FC("relu", 1, 1, 1, 28*28), 2000) }

func BenchmarkCNN(b *testing.B) { benchmarkFit(b, CNN(1, 1, 28, 28, 1), 500) }
