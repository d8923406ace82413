interface Props {
  label: string;
  value: string;
  /** Each value, and its words. */
  values: string[][];
  onChange: (value: string) => void;
}

export function Choice({ label, value, values, onChange }: Props) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {values.map(([each, words]) => (
          <option value={each}>{words}</option>
        ))}
      </select>
    </label>
  );
}
