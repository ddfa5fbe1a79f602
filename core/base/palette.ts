/** How a renderer marks text. Without colour every function returns its argument. */
export type Palette = Readonly<
  Record<"bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan", (text: string) => string>
>;

const same = (text: string): string => text;

/** The palette that adds nothing. */
export const PLAIN: Palette = { bold: same, dim: same, red: same, green: same, yellow: same, blue: same, cyan: same };

/** Options of the renderers for terminals. */
export interface PrettyOptions {
  /** Default: no colour. */
  readonly palette?: Palette;
  /** The columns to fit into. Default: 120. */
  readonly width?: number;
}
