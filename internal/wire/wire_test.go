package wire

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
)

type tree struct {
	name     string
	weights  []float32
	pair     [2]struct{ text string }
	count    int
	flag     bool
	children []*tree
}

func TestValuesComeBackWholeAndUnshared(t *testing.T) {
	large := make([]float32, 10000)
	large[9999] = 2.5
	sent := tree{name: "é", weights: large, count: -7, children: []*tree{nil, {weights: []float32{1}, flag: true}}}
	sent.pair[1].text = "second"

	got := Decode[tree](Bytes(bytes.Join(Encode(sent), nil)))
	if !reflect.DeepEqual(got, sent) {
		t.Fatalf("got %.200v", got)
	}
	if got.weights[9999] = 0; large[9999] != 2.5 {
		t.Error("the copy shares memory with the original")
	}
}

func TestCheckNamesTheFieldThatCannotBeSent(t *testing.T) {
	if err := Check[tree](); err != nil {
		t.Error(err)
	}
	type job struct{ Layers []struct{ Apply func() } }
	if err := Check[job](); err == nil || !strings.Contains(err.Error(), "Apply: a func") {
		t.Errorf("got %v", err)
	}
}
