import type { Validation, WorkflowSummary } from '../../../../src/api/workflows.js';
import type { WorkflowFile } from '../../../../src/definition/file.js';
import type { Spot } from '../model/adding.js';
import { withPositions } from '../model/arrange.js';
import { indexOf } from '../model/graph.js';
import { type History, record, startHistory } from '../model/history.js';
import type { Point } from '../model/layout.js';
import { type Catalogue, type Ports, portsOf } from '../model/ports.js';

export type Dialog = 'settings' | 'versions' | 'import' | 'run' | 'dryRun' | 'mock' | 'keys';

export interface EditorState {
  history: History<WorkflowFile>;
  /** The file as it was last loaded or saved. */
  saved: WorkflowFile | undefined;
  /** Undefined until the first save. */
  workflow: WorkflowSummary | undefined;
  validation: Validation;
  selection: readonly string[];
  paletteOpen: boolean;
  /** Where the user asked for the next node. Without this it goes after the selected one. */
  spot?: Spot | undefined;
  renaming?: string | undefined;
  menu?: (Point & { node: string }) | undefined;
  dialog?: Dialog | undefined;
  /** The run that was started here. */
  runId?: string | undefined;
  /** A new object asks the canvas to bring these nodes into view, or with none named, all. */
  reveal?: { nodes: readonly string[]; onlyIfHidden?: boolean };
}

export interface Opening {
  file: WorkflowFile;
  workflow?: WorkflowSummary;
  validation?: Validation;
}

/** It lives outside React so that a command always sees the latest file, and each part draws only for its own. */
export class Editor {
  state: EditorState;
  readonly #listeners = new Set<() => void>();

  constructor(
    { file: given, workflow, validation = { problems: [], ports: {} } }: Opening,
    readonly catalogue: Catalogue,
    readonly canEdit: boolean,
  ) {
    const file = withPositions(given, portsOf(given, validation.ports));
    const saved = workflow || indexOf(file).size === 0 ? file : undefined;
    const paletteOpen = canEdit;
    this.state = { history: startHistory(file), saved, workflow, validation, selection: [], paletteOpen };
  }

  get file(): WorkflowFile {
    return this.state.history.present;
  }

  get ports(): Ports {
    return portsOf(this.file, this.state.validation.ports);
  }

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(patch: Partial<EditorState>): void {
    this.state = { ...this.state, ...patch };
    for (const listener of this.#listeners) listener();
  }

  /** Changes to the same `subject` are one step to undo, until `endStep`. */
  edit(change: (file: WorkflowFile) => WorkflowFile, subject?: string): void {
    this.travel((history) => record(history, change(history.present), subject));
  }

  endStep(): void {
    const { history } = this.state;
    if (history.subject) this.set({ history: { ...history, subject: undefined } });
  }

  travel(move: (history: History<WorkflowFile>) => History<WorkflowFile>): void {
    if (!this.canEdit) return;
    const history = move(this.state.history);
    const { selection } = this.state;
    const remaining = selection.filter((name) => indexOf(history.present).has(name));
    this.set({
      history,
      spot: undefined,
      selection: remaining.length < selection.length ? remaining : selection,
    });
  }

  select(selection: readonly string[]): void {
    this.set({ selection, spot: undefined });
  }

  show(nodes: readonly string[]): void {
    this.set({ selection: nodes, spot: undefined, reveal: { nodes } });
  }
}
