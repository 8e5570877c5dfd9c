import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testMatch: "*.bench.ts",
  outputDir: "../../../test-results",
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 120_000 },
});
