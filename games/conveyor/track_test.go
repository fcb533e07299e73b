package conveyor

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestTheDefaultTrack(t *testing.T) {
	track := must(NewTrack(2, 1, TrackOptions{Firing: []Side{Top}}))(t)
	wantJSON(t, track, `{"width":2,"height":1,"length":10,"gap":1,"sides":["bottom","right","top","left"],"stations":[`+
		`{"side":"bottom","index":0,"at":1,"fires":false},{"side":"bottom","index":1,"at":2,"fires":false},`+
		`{"side":"right","index":0,"at":4,"fires":false},{"side":"top","index":1,"at":6,"fires":true},`+
		`{"side":"top","index":0,"at":7,"fires":true},{"side":"left","index":0,"at":9,"fires":false}],"corners":[`+
		`{"corner":"bottom-left","at":0},{"corner":"bottom-right","at":3},{"corner":"top-right","at":5},{"corner":"top-left","at":8}]}`)
	for pos, want := range map[float64]string{
		0: "-1.41 2.41 45° ", 1: "0.50 3.00 0° bottom", 3: "3.41 2.41 -45° ", 4: "4.00 0.50 -90° right",
		6: "1.50 -2.00 180° top", -1: "-2.00 0.50 90° left", 21: "0.50 3.00 0° bottom",
	} {
		p := must(track.Point(pos, 2))(t)
		if got := fmt.Sprintf("%.2f %.2f %.0f° %s", p.X, p.Y, p.Angle*180/math.Pi, p.Side); got != want {
			t.Errorf("pos %v: got %q, want %q", pos, got, want)
		}
	}
	_, err := track.Point(0, 17)
	wantError(t, err, "margin: found 17, want a number from 0 to 16")
	_, err = NewTrack(65, 1, TrackOptions{})
	wantError(t, err, "width: found 65, want a whole number from 1 to 64")
}

func TestAStationStandsBeforeItsLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := mustNew(t, anyConfig(t)).Track()
		for _, station := range track.Stations {
			p, outermost := must(track.Point(station.At, 1))(t), track.StationLine(station)[0]
			x, y := float64(outermost%track.Width)+0.5, float64(outermost/track.Width)+0.5
			if p.Side != station.Side || math.Abs(math.Hypot(p.X-x, p.Y-y)-1.5) > 1e-9 {
				t.Fatalf("%+v is at %+v, and its first cell at %v, %v", station, p, x, y)
			}
		}
	})
}

func TestAPointFacesItsTravel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := anyRules(t).Track
		options.CornerGap = new(rapid.Float64Range(0.5, 8).Draw(t, "gap"))
		track, pos := must(NewTrack(5, 3, options))(t), float64(rapid.IntRange(-400, 400).Draw(t, "pos"))/8
		p, next := must(track.Point(pos, 1))(t), must(track.Point(pos+1e-5, 1))(t)
		ahead := math.Cos(math.Atan2(next.Y-p.Y, next.X-p.X) - p.Angle)
		if ahead < 0.999 || math.Hypot(next.X-p.X, next.Y-p.Y) > 1e-4 || p.Angle <= -math.Pi || p.Angle > math.Pi {
			t.Fatalf("from %+v to %+v", p, next)
		}
	})
}
