package webtest

import "testing"

func TestMain(m *testing.M) { Main(m) }

func TestBrowserClicksItsElementOnceAndNothingElse(t *testing.T) {
	for name, upset := range map[string]string{
		"covered":    `document.body.append(lid); setTimeout(() => lid.remove(), 500)`,
		"moved":      `addEventListener("pointermove", () => wanted.before(lid), { once: true }); lid.style.position = ""`,
		"drawn anew": `addEventListener("pointerdown", () => wanted.replaceWith(make("wanted")), { once: true })`,
	} {
		t.Run(name, func(t *testing.T) {
			p := Open(t, "/watch")
			p.WaitText(".card", "Drop a replay")
			Eval[bool](p, `{
				globalThis.heard = [];
				const make = (id) => Object.assign(document.createElement("button"), {
					id, style: "display: block; width: 99px; height: 99px", onclick: () => heard.push(id),
				});
				const [wanted, lid] = [make("wanted"), make("lid")];
				Object.assign(lid.style, { position: "fixed", top: 0 });
				document.body.replaceChildren(wanted);
				`+upset+`;
				true
			}`)
			p.Click("#wanted")
			if heard := Eval[string](p, "heard.join()"); heard != "wanted" {
				t.Errorf("the page heard %q", heard)
			}
		})
	}
}
