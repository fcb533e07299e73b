package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/aim"
	"github.com/playfield/playfield/internal/studio/pack"
)

func conveyorPackCommand() *cobra.Command {
	var request pack.Request
	var winRates, bundle string
	settings, jobs := pack.DefaultSettings(), 0
	cmd := &cobra.Command{
		Use:   "pack --out DIR",
		Short: "Make a folder of graded levels along a difficulty curve",
		Long: "Make levels from a folder of pictures, or from seeds, with grades.csv and a contact sheet, index.html.\n" +
			"Run again, it makes only what is missing. With no settings given, it uses those that DIR was made with.\n" +
			"A larger --count or a new picture adds levels, and changes none that it has.\n" +
			"From seeds, the style varies and harder levels have more colours, unless --style and --colors are given.",
		Example: `  playfield conveyor pack --out pack --count 200 --curve sawtooth
  playfield conveyor pack --out pack --pictures art --win-rates 0.95:0.4 --bundle levels.json
  playfield conveyor pack --out pack --reroll 17,42`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			settings.Generate, settings.Pixel, err = conveyorOptions(cmd)
			if err != nil {
				return err
			}
			switch {
			case request.Folder == "":
				return badInputf("--out: found nothing, want the folder to write to")
			case jobs < 1:
				return badInputf("--jobs: found %d, want 1 or more", jobs)
			case cmd.Flag("count").Changed && settings.Count == 0:
				return badInputf("--count: found 0, want a whole number from 1 to %d", pack.MaxLevels)
			}
			if cmd.Flag("win-rates").Changed {
				settings.WinRates, err = readWinRates(cmd, winRates)
				if err != nil {
					return err
				}
			}
			cmd.Flags().Visit(func(flag *pflag.Flag) {
				if !slices.Contains([]string{"out", "reroll", "replace", "jobs", "bundle"}, flag.Name) {
					request.OnlyCount = flag.Name == "count" && request.Settings == nil
					request.Settings = &settings
				}
			})
			return runConveyorPack(cmd, request, jobs, bundle)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Folder, "out", "", "the `DIR` to write to")
	flags.IntSliceVar(&request.Reroll, "reroll", nil,
		"give the levels of this `LIST` of numbers new seeds, and keep the rest")
	flags.BoolVar(&request.Replace, "replace", false, "change the settings of the pack in DIR, and so its levels")
	flags.IntVar(&jobs, "jobs", parallel.Cores(), "`N` levels to make at once")
	seedFlag(cmd, &settings.Seed, "the seed from which each level's own is drawn (default 0)")
	flags.IntVar(&settings.Count, "count", 0, "`N` levels (default: one a picture, or 100 from seeds)")
	flags.StringVar(&settings.Pictures, "pictures", "",
		"a `DIR` of PNG, GIF, JPEG and JSON pictures, taken in order of name")
	flags.StringVar(&settings.Curve, "curve", settings.Curve, "`SHAPE`: ramp or sawtooth")
	flags.IntVar(&settings.Period, "period", settings.Period, "`N` levels in a tooth of the sawtooth")
	flags.StringVar((*string)(&settings.From), "from", string(settings.From), "the `BAND` that a rise begins in")
	flags.StringVar((*string)(&settings.To), "to", string(settings.To), "the `BAND` that a rise ends in")
	flags.StringVar(&winRates, "win-rates", "",
		"aim at win rates that go `FROM:TO` over a rise, such as 0.95:0.4, in place of the bands")
	flags.StringVar(&bundle, "bundle", "", "also write all the levels to one JSON `FILE`, for a game to import")
	conveyorLevelFlags(cmd)
	conveyorGradeFlags(cmd, &settings.Grade)
	return cmd
}

// readWinRates reads FROM:TO, or one rate for every level.
func readWinRates(cmd *cobra.Command, text string) (*[2]float64, error) {
	if cmd.Flag("from").Changed || cmd.Flag("to").Changed {
		return nil, badInputf("--win-rates: found it beside --from or --to, want win rates or bands")
	}
	from, to, both := strings.Cut(text, ":")
	if !both {
		to = from
	}
	first, firstErr := strconv.ParseFloat(from, 64)
	last, lastErr := strconv.ParseFloat(to, 64)
	if firstErr != nil || lastErr != nil {
		return nil, badInputf("--win-rates: found %s, want FROM:TO, such as 0.95:0.4", wire.Quote(text))
	}
	if err := cmp.Or(aim.Check(first), aim.Check(last)); err != nil {
		return nil, badInputf("--win-rates: %w", err)
	}
	return &[2]float64{first, last}, nil
}

func runConveyorPack(cmd *cobra.Command, request pack.Request, jobs int, bundle string) error {
	p, err := pack.Open(request)
	if errors.Is(err, pack.ErrOtherSettings) {
		return badInputf("%w; give none to go on with it, --replace to make it anew, or another --out", err)
	} else if err != nil {
		return badInput(err)
	}
	defer p.Close()
	if err := p.CheckBundle(bundle); err != nil && bundle != "" {
		return badInputf("--bundle: %w", err)
	}
	if n := len(p.Unused); n > 0 {
		warnf(cmd, "warning: a count of %d leaves out %s, such as %s; a larger --count adds levels",
			p.Count, counted(n, "picture"), wire.Quote(p.Unused[0]))
	}
	if n := len(p.PassedOver); n > 0 {
		warnf(cmd, "warning: passed over %s not named .png, .gif, .jpg, .jpeg or .json, such as %s",
			counted(n, "file"), wire.Quote(p.PassedOver[0]))
	}
	bar := progress(cmd, p.Count, "levels")
	entries, err := p.Run(cmd.Context(), jobs, func(pack.Entry) { _ = bar.Add(1) })
	clearErr := bar.Clear()
	if err := errors.Join(err, clearErr); err != nil {
		return err
	}
	if err := summarizePack(cmd, request.Folder, entries); err != nil || bundle == "" {
		return err
	}
	if err := p.Bundle(bundle); err != nil {
		return err
	}
	return printf(cmd, "%s\n", terminal.Line(bundle))
}

func summarizePack(cmd *cobra.Command, folder string, entries []pack.Entry) error {
	var kept, inBand, failed, long, rebenched int
	warned := map[string]bool{}
	for _, e := range entries {
		for _, warning := range e.Warnings {
			if text := e.Picture + ": " + warning; !warned[text] {
				warned[text] = true
				warnf(cmd, "warning: %s", text)
			}
		}
		switch {
		case e.Err != nil:
			failed++
			warnf(cmd, "level %d failed: %v", e.Number, terminal.Line(e.Err.Error()))
			continue
		case e.InBand():
			inBand++
		case e.Target > 0:
			warnf(cmd, "warning: level %d: aimed at a win rate of %v, measured %.2f",
				e.Number, e.Target, e.Grade.Overall.WinRate)
		default:
			warnf(cmd, "warning: level %d: asked for %s, reached %s", e.Number, e.Options.Difficulty, e.Reached())
		}
		if e.Kept {
			kept++
		}
		if e.Target > 0 && !e.Kept && e.Grade.Bench != *e.Options.Rules.WithDefaults().Bench {
			rebenched++
		}
		if e.Grade.Seconds > longLevel.Seconds() {
			long++
		}
	}
	if rebenched > 0 {
		warnf(cmd, "%s took a bench of another size to reach the win rate; --bench would hold it to one size",
			counted(rebenched, "level"))
	}
	if long > 0 {
		warnf(cmd, "warning: %s would take over %.0f minutes%s",
			counted(long, "level"), longLevel.Minutes(), longLevelAdvice)
	}
	asAsked := "in their band"
	if entries[0].Target > 0 {
		asAsked = "near their target"
	}
	err := printf(cmd, "%s: %d made, %d kept, %d failed; %d %s\n%s\n", counted(len(entries), "level"),
		len(entries)-kept-failed, kept, failed, inBand, asAsked, terminal.Line(filepath.Join(folder, "index.html")))
	if err == nil && failed > 0 {
		return fmt.Errorf("%s failed; mend the picture or try --reroll, and run this again", counted(failed, "level"))
	}
	return err
}
