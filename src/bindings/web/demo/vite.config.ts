import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built page work from any folder of any server.
  base: "./",
  // A sprite stays a file of its own, which loads only when an effect needs it.
  build: { assetsInlineLimit: 0, target: "es2022" },
});
