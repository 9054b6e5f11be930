// SPDX-License-Identifier: Apache-2.0

module sdkloom.example/airflow/task

go 1.24

require (
	github.com/tinylib/msgp v1.6.5
	sdkloom.example/airflow v0.1.0
)

require github.com/philhofer/fwd v1.2.0 // indirect

replace sdkloom.example/airflow => ../
