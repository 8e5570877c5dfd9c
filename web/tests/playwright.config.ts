import { defineConfig } from "@playwright/test";
import { findBrowser } from "./support/browsers";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 880 },
    locale: "en-US",
    launchOptions: {
      executablePath: findBrowser("TICKLINE_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    },
  },
});
