package protocol

import (
	"simbias/core/settings"
	"simbias/core/tour"
)

// DisplayKeys are the keys of a link that say how the page looks. They mean nothing to the command.
var DisplayKeys = []settings.Key{
	{
		Name: "view", Kind: settings.Choice, Default: "plot", Choices: []string{"plot", "table"},
		Help: "With table, the page shows tables and loads no canvas.",
	},
	{
		Name: "theme", Kind: settings.Choice, Choices: []string{"light", "dark"},
		Help: "The colours; the visitor's own choice if empty.",
	},
	{
		Name: "tour", Kind: settings.Choice, Choices: tour.Names(),
		Help: "Shows that step of the tour beside the experiment. The link `#tour?step=NAME` opens a step with its own experiment. The numbers are other names for eight of the steps.",
	},
	{
		Name: "beat", Kind: settings.Count, Default: "0", Max: float64(tour.Proof),
		Help: "The place within that step: 0 for its claim, 1 for its question, 2 for the answer, and 3 for the answer's figure.",
	},
	{
		Name: "short", Kind: settings.Count, Default: "0", Max: 1,
		Help: "With 1, the three-minute tour, which has five steps and no questions.",
	},
	{
		Name: "present", Kind: settings.Count, Default: "0", Max: 1,
		Help: "With 1, presenter mode: large type and thick lines.",
	},
	{
		Name: "embed", Kind: settings.Count, Default: "0", Max: 1,
		Help: "With 1, only the figure and the controls in `controls`, for a frame in another page.",
	},
	{
		Name: "controls", Kind: settings.Text, Allowed: "keys of the experiment, or preset, separated by commas",
		Help: "The controls that an embedded figure offers.",
	},
}
