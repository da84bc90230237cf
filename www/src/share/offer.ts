/** What to put on the clipboard, if anything, and what to tell the user. */
export interface Offer {
  text?: string;
  remark: string;
  /** Whether the text is HTML that runs only with the script beside it. */
  needsScript?: boolean;
}
