package bridge

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"unicode/utf8"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxSide     = 64
	maxLaunches = 100_000 // in one call
)

// addHelpers adds the calls that need no game and no search.
func (b *Bridge) addHelpers() {
	b.calls["CONVEYOR_PALETTE"] = func(request) (any, error) { return conveyor.Palette(), nil }
	b.calls["conveyorTrack"], b.calls["conveyorPoint"], b.calls["stationLine"] = newTrack, trackPoint, stationLine
	b.calls["playConveyor"], b.calls["replayConveyor"], b.calls["pictureFromRows"] = play, replay, pictureFromRows
}

func newTrack(r request) (any, error) {
	var rules conveyor.Rules
	width, height := r.value(0, "width"), r.value(1, "height")
	across, down := width.Int(1, maxSide), height.Int(1, maxSide)
	err := rules.UnmarshalJSON(wire.Marshal(map[string]json.RawMessage{"track": r.value(2, "").JSON()}))
	if err := cmp.Or(width.Err(), height.Err(), err); err != nil {
		return nil, err
	}
	return conveyor.NewTrack(across, down, rules.Track)
}

func (r request) track(i int) (track conveyor.Track, err error) {
	err = json.Unmarshal(r.args[i], &track)
	fits := min(track.Width, track.Height) >= 1 && max(track.Width, track.Height) <= maxSide
	if err != nil || !fits || track.Length <= 0 || len(track.Sides) != 4 || len(track.Corners) != 4 {
		return track, errors.New("track: found something else, want what conveyorTrack gives")
	}
	return track, nil
}

func trackPoint(r request) (any, error) {
	track, err := r.track(2)
	if err != nil {
		return nil, err
	}
	return point(r, track.Point)
}

func stationLine(r request) (any, error) {
	track, err := r.track(0)
	if err != nil {
		return nil, err
	}
	v := r.value(1, "station")
	sides := []string{string(conveyor.Bottom), string(conveyor.Top), string(conveyor.Left), string(conveyor.Right)}
	side := v.Field("side").OneOf(sides...)
	lines := []int{track.Width, track.Width, track.Height, track.Height}[side]
	station := conveyor.Station{Side: conveyor.Side(sides[side]), Index: v.Field("index").Int(0, lines-1)}
	return track.StationLine(station), v.Err()
}

// configAndLimit reads a config, and options whose one field is a limit. That is 0 if it is not given.
func (r request) configAndLimit(name string) (config conveyor.Config, limit int, err error) {
	options := r.value(1, "options").Object(name)
	if field := options.Field(name); !field.IsNull() {
		limit = field.Int(1, math.MaxInt32)
	}
	err = config.UnmarshalJSON(r.args[0])
	return config, limit, cmp.Or(err, options.Err())
}

func play(r request) (any, error) {
	config, launches, err := r.configAndLimit("maxLaunches")
	if err != nil {
		return nil, err
	}
	return conveyor.Play(config, conveyor.PlayOptions{MaxLaunches: launches})
}

// replay reports how the level ended, whatever launches follow its end.
func replay(r request) (any, error) {
	var config conveyor.Config
	list := r.value(1, "launches")
	launches := texts(list, maxLaunches)
	err := config.UnmarshalJSON(r.args[0])
	if err := cmp.Or(err, list.Err()); err != nil {
		return nil, err
	}
	end, err := conveyor.Replay(config, launches)
	if errors.Is(err, conveyor.NotPlaying) {
		return end, nil
	}
	return end, err
}

func pictureFromRows(r request) (any, error) {
	list, colors := r.value(0, "rows"), r.value(1, "palette")
	rows, palette := texts(list, maxSide), map[rune]string{}
	for _, name := range colors.Names() {
		if char, size := utf8.DecodeRuneInString(name); size == len(name) {
			palette[char] = colors.Field(name).Text(1, 100)
		}
	}
	if err := cmp.Or(list.Err(), colors.Err()); err != nil {
		return nil, err
	}
	return conveyor.PictureFromRows(rows, palette)
}
