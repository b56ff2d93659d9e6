package state_test

import (
	"testing"

	"simbias/wasm/internal/state"
)

func TestLayersAreAddedRemovedAndResized(t *testing.T) {
	odd := state.Shape{7, 50, 1024, 1}
	for i, c := range []struct {
		got  state.Shape
		want string
	}{
		{odd.Deeper(), "7,50,1024,1024,1"},
		{odd.Shallower(), "7,50,1"},
		{odd.Resized(0, true), "7,64,1024,1"},
		{odd.Resized(0, false), "7,40,1024,1"},
		{odd.Resized(1, false), "7,50,512,1"},
		{odd.Resized(1, true), ""},
		{state.Shape{3, 1, 1}.Resized(0, false), ""},
		{state.Shape{3, 1}.Shallower(), ""},
		{state.Shape{3, 1}.Deeper(), "3,40,1"},
		{odd, "7,50,1024,1"},
	} {
		if c.got.String() != c.want {
			t.Errorf("case %d gives %q, want %q", i, c.got, c.want)
		}
	}
}

func TestLayersThatMustBeEqualAreResizedTogether(t *testing.T) {
	s := open(t, "#sample?draws=10")
	s.Resize("shape", 1, true)
	s.wantAddress("#sample?draws=10&shape=7,40,64,1")
	s.follow("#sample?draws=10&residual=on")
	s.Resize("shape", 1, true)
	s.wantAddress("#sample?draws=10&residual=on&shape=7,64,64,1")
}
