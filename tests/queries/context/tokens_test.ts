import { ok, strictEqual } from "node:assert";
import { estimateTokens } from "../../../core/queries/context/tokens.ts";

// Counted by @anthropic-ai/tokenizer. None of them was among the fitted samples.
const COUNTED = [
  ["Run the tests before you commit, and keep each change small enough to review in one sitting.", 19],
  ["コミットする前にテストを実行し、変更は一度でレビューできる大きさに保ってください。", 37],
  ["提交之前请先运行测试，并让每次修改都小到可以一次审查完。", 23],
  ["커밋하기 전에 테스트를 실행하고, 변경 사항은 한 번에 검토할 수 있을 만큼 작게 유지하세요.", 51],
  ["Перед коммитом запускайте тесты и делайте изменения небольшими, чтобы их было легко проверить.", 45],
  ["✅ 🚀 🔥 ❌ 🎉 📦 🐛 🧪", 23],
  ["for (const [key, value] of Object.entries(map)) {\n  totals[key] += value * 2;\n}\n", 29],
];

Deno.test("estimateTokens comes within a fifth of a real tokenizer, in each script", () => {
  for (const [text, tokens] of COUNTED) {
    ok(Math.abs(estimateTokens(text) / tokens - 1) <= 0.2, `${text}: ${estimateTokens(text)}, not ${tokens}`);
  }
});

Deno.test("estimateTokens does not depend on how a file was saved", () => {
  const text = "# ガイド\n\n- café\n- 한글\n";
  strictEqual(estimateTokens(`\ufeff${text.normalize("NFD").replaceAll("\n", "\r\n")}`), estimateTokens(text));
  strictEqual(estimateTokens(""), 0);
});

Deno.test("estimateTokens does not take a long run of letters for one word", () => {
  ok(estimateTokens("x".repeat(1200)) >= 100);
});
