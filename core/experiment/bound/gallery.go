package bound

import (
	"fmt"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/numeral"
)

const stripLength = 12

// gallery shows a source's training set under the most corruption that has been computed so far.
func (r *run) gallery(s *source) experiment.Gallery {
	corruption := r.corruptions[0]
	for _, p := range s.points {
		if p.fit != nil {
			corruption = max(corruption, p.corruption)
		}
	}
	g := experiment.Gallery{Title: s.title() + ": training labels"}
	if corruption > 0 {
		g.Title += " at corruption " + numeral.Number(corruption)
	}
	switch channels := s.shape.Channels; {
	case s.request.Name == dataset.Boolean:
		g.Help = "The target function. Dots mark the training inputs, and crosses those whose label a coin changed."
		g.Pictures = []experiment.Picture{cubePicture(s.request.Truth, s.data.Train, s.data.Train.Corrupted(corruption, r.seed))}
	case s.shape.IsImage() && (channels == 1 || channels == 3):
		g.Help = "The first training images. The bound is for questions with two answers, so the classes are split into two groups, labelled 0 and 1."
		if corruption > 0 {
			g.Help += " An arrow shows a label that a coin changed."
		}
		first := s.data.Train.First(min(stripLength, s.data.Train.Len()))
		g.Pictures = strip(s.data.Classes, first, first.Corrupted(corruption, r.seed))
	}
	return g
}

func strip(classes []string, clean, corrupted dataset.Set) []experiment.Picture {
	pictures := make([]experiment.Picture, clean.Len())
	for i, label := range clean.Labels {
		p := experiment.Picture{
			Pixels: clean.Pixels(i), Width: clean.Shape.Width, Channels: clean.Shape.Channels,
			Caption: fmt.Sprint(label), Detail: fmt.Sprintf("Class %s, label %d", classes[clean.Class[i]], label),
		}
		if changed := corrupted.Labels[i]; changed != label {
			p.Flagged, p.Caption = true, fmt.Sprintf("%d→%d", label, changed)
			p.Detail += fmt.Sprintf(", changed to %d", changed)
		}
		pictures[i] = p
	}
	return pictures
}

func cubePicture(truth string, clean, corrupted dataset.Set) experiment.Picture {
	marks := make([]experiment.Cell, len(truth))
	for i, input := range clean.Origin {
		marks[input] = experiment.Trained
		if corrupted.Labels[i] != clean.Labels[i] {
			marks[input] |= experiment.Mistake
		}
	}
	return experiment.Picture{
		Function: truth, Marks: marks, Caption: "m = " + whole(clean.Len()),
		Detail: fmt.Sprintf("The target, with %d of its %d inputs in the training set", clean.Len(), len(truth)),
	}
}
