interface Props {
  label: string;
  accept?: string;
  onOpen: (file: File) => void;
}

export function OpenFile({ label, accept, onOpen }: Props) {
  function open({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) onOpen(input.files[0]);
    input.value = ""; // So that the same file can be chosen again once it is mended.
  }
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" accept={accept} onChange={open} />
    </label>
  );
}
