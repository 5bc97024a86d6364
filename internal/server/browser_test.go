package server_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain/chaintest"
	"symexplainer/internal/llm/llmtest"
)

var screenshots = flag.String("screenshots", "", "a folder in which TestWebView saves its pages")

// tab is a Chromium that can reach nothing but the loopback address.
type tab struct {
	t              *testing.T
	ctx            context.Context
	url, downloads string
}

func openTab(t *testing.T, url string) *tab {
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.StartTimeout(patience), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &tab{t: t, ctx: ctx, url: url, downloads: t.TempDir()}
	b.do(chromedp.EmulateViewport(1200, 800))
	must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads}))

	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			// The API's refusals are logged as the network's errors. A blocked script or an exception is ours.
			assert.True(t, err != nil || message.Source == "network" || message.Type != "error" && !message.IsException(), message.Text)
		}
	}()
	t.Cleanup(func() { closeTab(); <-heard })
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func (b *tab) visit(path string) { b.do(chromedp.Navigate(b.url + path)) }

// see waits until an element that is shown holds some text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf("%q in %s", text, selector), func() bool {
		seen, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf(
			"[...document.querySelectorAll(%s)].some(e => e.checkVisibility() && e.innerText.includes(%s))", jsonOf(selector), jsonOf(text))))
		return seen
	})
}

func (b *tab) count(selector string) int {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[int](fmt.Sprintf("document.querySelectorAll(%s).length", jsonOf(selector)))))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.see(selector, "")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.see(selector, "")
	b.do(chromedp.SetValue(chromedp.CSS(selector), text))
}

func (b *tab) downloaded(pattern string) (text string) {
	eventually(b.t, pattern, func() bool {
		for _, path := range must(filepath.Glob(filepath.Join(b.downloads, pattern))) {
			text = string(must(os.ReadFile(path)))
		}
		return text != ""
	})
	return text
}

func (b *tab) shoot(name string) {
	assert.True(b.t, must(chromedp.Run(b.ctx, chromedp.Evaluate[bool]("document.documentElement.scrollWidth <= innerWidth"))), "%s is wider than the window", name)
	if *screenshots != "" {
		require.NoError(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o600))
	}
}

func (b *tab) signIn(key string) {
	b.fill("[name=key]", key)
	b.click("form button")
}

func (b *tab) paste(name, source, button string) {
	b.visit("/")
	b.fill("#paste textarea", source)
	b.fill("#paste [name=name]", name)
	b.click("#paste " + button)
}

func (b *tab) upload(name, content string) {
	b.visit("/")
	b.see("#upload", "")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload input"), []string{writeFile(b.t, name, content)}))
	b.click("#upload button")
}

func TestWebView(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	s := serve(t, append(chainFlags(t, world.Config()), modelFlags(llmtest.New(t, reviewer("An allowance can be front-run. "+hostile)))...)...)
	b := openTab(t, s.url)

	b.visit("/")
	b.signIn("wrong")
	b.see("#alert", "unknown or revoked")
	b.shoot("sign-in")
	b.signIn(s.admin.key)
	b.see("h1", "Check a token")

	b.paste("Coin.sol", coin, "button")
	b.see(".covered", `require(value > 0, "nothing to move");`)
	b.see(".steps", "transfer(")
	b.see(".diff .added", "emit Approval")
	b.see(".grid .violated", "approve")
	b.click(".triage summary")
	b.fill(".triage select", "confirmed")
	b.fill(".triage input", "Told the client. "+hostile)
	b.click(".triage .primary")
	b.see(".history", "<img src=x")
	b.click(".triage button[type=button]")
	require.Contains(t, b.downloaded("*.t.sol"), "function test")
	b.shoot("report")

	b.paste("Broken.sol", "contract C {\n  uint x = ;\n}", "button")
	b.see(".card", "Broken.sol:2:")
	b.shoot("error")
	b.upload("project.zip", zipOf(map[string]string{"foundry.toml": "", "src/Coin.sol": coin}))
	b.see("figcaption", "src/Coin.sol:35")
	b.upload("hostile.json", hostileUpload())
	b.see("pre", "<script>document.title='owned'</script>")
	require.Zero(t, b.count("main img, main script"))
	b.shoot("hostile")

	s.admin.awaitRun(1)
	b.visit("/")
	b.fill("#address input", world.Proxy)
	b.click("#address button")
	b.see(".card", "erc20/return-value")
	b.shoot("address")

	b.click(`nav a[href="/settings"]`)
	b.click("#model button")
	b.see("#model", "Opt out")
	b.fill("#key input", "A client")
	b.fill("#key select", "read")
	b.click("#key button")
	b.see("#secret", "sx_")
	readOnly := must(chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS("#secret code"))))
	b.shoot("settings")
	b.paste("Coin.sol", coin, "button")
	b.see("dd", llmtest.Story)
	b.shoot("advised")
	b.paste("Coin.sol", coin, "[value=reviews]")
	b.see("h4", "front-run. =1+1;@A1 <img")
	b.shoot("review")
	b.visit("/")
	b.see("#paste", "Review")
	b.shoot("submit")
	b.visit("/scans")
	b.see("table", "Broken.sol")
	b.shoot("scans")

	b.visit("/runs")
	b.see("table", "6 new")
	require.Equal(t, 1, b.count(".chart a"))
	b.click("#start button")
	b.see("table", "manual")
	b.shoot("runs")
	b.click(`tr:last-child a[href^="/tokens"]`)
	b.see("table", "DirectToken")
	b.shoot("tokens")
	b.visit("/runs")
	b.click("table .badges a")
	b.see("table", "local:0x")

	b.click("#account button")
	b.signIn(readOnly)
	b.see("#account", "read")
	b.visit("/")
	b.see("#total", "found")
	require.Zero(t, b.count("main img, main script, .triage select"))
	b.shoot("findings")
	b.fill(".filters [name=triage]", "confirmed")
	eventually(t, "the filter", func() bool {
		address, _ := chromedp.Run(b.ctx, chromedp.Location())
		return strings.Contains(address, "triage=confirmed")
	})
	b.see("#total", "2 found")
	b.click("#total ~ button")
	require.Equal(t, 2, strings.Count(b.downloaded("findings.csv"), ",confirmed,"), "triage carries over to the later scan of Coin.sol")

	b.do(chromedp.EmulateViewport(390, 800))
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}))
	b.shoot("phone-findings")
	b.click(".subject")
	b.see(".grid", "approve")
	b.shoot("phone-report")
}
